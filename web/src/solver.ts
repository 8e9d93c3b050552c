// One request at a time. A newer one replaces it, and ends the worker if it does not finish soon.

import type { State } from "./state";

export interface Reply {
  error?: string;
  tooLarge?: boolean;
  broken?: boolean;
  progress?: number;
  json?: string;
  headline?: string;
  proof?: string;
  svg?: string;
  picture?: string;
  canForce?: boolean;
  paths?: number | null;
  rows?: string[];
}

type Job = { message: string; done: (reply: Reply) => void };

/** Starting a worker costs about this many milliseconds, so a running job gets as long to finish. */
const PATIENCE = 150;

export class Solver {
  private worker = this.start();
  private running?: Job;
  private waiting?: Job;
  private timer?: number;

  constructor(private onProgress: (done: number) => void) {}

  ask(want: string, state: State, number: number, done: Job["done"]): void {
    this.waiting = { message: JSON.stringify({ ...state, want, number }), done };
    if (this.running) this.timer ??= window.setTimeout(() => this.restart(), PATIENCE);
    else this.next();
  }

  cancel(): void {
    this.waiting = undefined;
    this.restart();
  }

  private start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data.progress !== undefined) return this.onProgress(data.progress);
      const done = this.waiting ? undefined : this.running?.done;
      if (data.broken) this.restart();
      else this.next();
      done?.(data);
    };
    return worker;
  }

  private restart(): void {
    this.worker.terminate();
    this.worker = this.start();
    this.next();
  }

  private next(): void {
    clearTimeout(this.timer);
    [this.running, this.waiting, this.timer] = [this.waiting, undefined, undefined];
    if (this.running) this.worker.postMessage(this.running.message);
  }
}
