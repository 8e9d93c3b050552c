// Runs the library off the page's thread.

import load, { respond } from "../generated/qipan_web.js";

const PROGRESS_INTERVAL = 100;
const loaded = load();
let reported = 0;

Object.assign(globalThis, {
  reportProgress(progress: number) {
    if (Date.now() - reported > PROGRESS_INTERVAL) {
      reported = Date.now();
      postMessage({ progress });
    }
  },
});

addEventListener("message", async (event: MessageEvent<string>) => {
  try {
    await loaded;
    postMessage(JSON.parse(respond(event.data)));
  } catch (error) {
    postMessage({ error: String(error), tooLarge: true, broken: true });
  }
});
