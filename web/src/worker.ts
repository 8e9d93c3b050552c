// Runs the library off the page's thread.

import load, { respond, respondToPuzzle } from "../generated/qipan_web.js";
import type { Message, PuzzleMessage } from "./replies";

const PROGRESS_INTERVAL = 100;

async function unpackedModule(): Promise<ArrayBuffer> {
  const packed = await fetch(new URL("../generated/solver.bin", import.meta.url));
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

const isLoaded = load({ module_or_path: unpackedModule() }).then(
  () => true,
  () => false,
);
let reported = 0;

Object.assign(globalThis, {
  reportProgress(done: number) {
    if (Date.now() - reported > PROGRESS_INTERVAL) {
      reported = Date.now();
      postMessage({ kind: "progress", done });
    }
  },
  reportNews: (news: string) => postMessage({ kind: "progress", news }),
});

addEventListener("message", async ({ data }: MessageEvent<Message | PuzzleMessage>) => {
  if (!(await isLoaded)) return postMessage({ kind: "failure", cause: "unloaded", isBroken: true });
  try {
    const answer = "genre" in data ? respondToPuzzle : respond;
    postMessage(JSON.parse(answer(JSON.stringify(data))));
  } catch {
    // The module stops like this when the browser refuses it more memory or stack.
    postMessage({ kind: "failure", cause: "tooLarge", isBroken: true });
  }
});
