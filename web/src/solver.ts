// One job at a time. A newer one replaces it, and ends the worker if it does not finish soon.

import type { Failure, Message, Progress, PuzzleMessage, Replies } from "./replies";

type Reply = Replies[keyof Replies] | Failure;
type Job = { message: Message | PuzzleMessage; done: (reply: Reply) => void };

/** What is known of a job that has run long enough to notice. */
export type Busy = Omit<Progress, "kind">;

/** Starting a worker costs about this many milliseconds, so a running job gets as long to finish. */
const PATIENCE = 150;
/** In milliseconds. Quicker work shows no progress. */
const BUSY_DELAY = 120;

export class Solver {
  private worker?: Worker;
  private running?: Job;
  private waiting?: Job;
  private restartTimer?: number;
  private busyTimer?: number;
  private progress: Busy = {};
  private isBusy = false;

  constructor(private onBusy: (busy?: Busy) => void = () => {}) {}

  /** Never settles if another job replaces it. */
  ask<Want extends keyof Replies>(
    message: (Message | PuzzleMessage) & { want: Want },
  ): Promise<Replies[Want] | Failure> {
    this.clearBusy();
    this.busyTimer = window.setTimeout(() => {
      this.isBusy = true;
      this.onBusy(this.progress);
    }, BUSY_DELAY);
    return new Promise((done) => {
      this.waiting = { message, done: done as Job["done"] };
      if (this.running) this.restartTimer ??= window.setTimeout(() => this.restart(), PATIENCE);
      else this.next();
    });
  }

  /** The job never settles. */
  abandon(): void {
    this.waiting = undefined;
    if (this.running) this.restart();
    this.clearBusy();
  }

  cancel(): void {
    const job = this.waiting ?? this.running;
    this.abandon();
    job?.done({ kind: "failure", cause: "cancelled" });
  }

  private clearBusy(): void {
    clearTimeout(this.busyTimer);
    this.progress = {};
    if (!this.isBusy) return;
    this.isBusy = false;
    this.onBusy(undefined);
  }

  private start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => this.finish({ kind: "failure", cause: "unloaded" }, true);
    worker.onmessage = ({ data }: MessageEvent<(Reply | Progress) & { isBroken?: boolean }>) => {
      if (data.kind === "progress") this.report(data);
      else this.finish(data, data.isBroken ?? false);
    };
    return worker;
  }

  private report(news: Busy): void {
    if (this.waiting) return;
    this.progress = { ...this.progress, ...news };
    if (this.isBusy) this.onBusy(this.progress);
  }

  private finish(reply: Reply, isBroken: boolean): void {
    const job = this.waiting ? undefined : this.running;
    if (isBroken) this.restart();
    else this.next();
    if (!job) return;
    this.clearBusy();
    job.done(reply);
  }

  private restart(): void {
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.next();
  }

  private next(): void {
    clearTimeout(this.restartTimer);
    this.restartTimer = undefined;
    this.running = this.waiting;
    this.waiting = undefined;
    if (!this.running) return;
    this.worker ??= this.start();
    this.worker.postMessage(this.running.message);
  }
}
