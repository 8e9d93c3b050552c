// Times an edit of a 50x50 matching problem, from the key to the frame that shows the new answer.

import { test } from "@playwright/test";

const SIDE = 50;
const EDITS = 15;

/** A tenth of the cells are walls, in no pattern. */
function board(): string {
  let state = 1;
  const cell = () => {
    state = (state * 48271) % 2147483647;
    return state % 10 === 0 ? "X" : ".";
  };
  return Array.from({ length: SIDE }, () => Array.from({ length: SIDE }, cell).join("")).join("_");
}

function timeEdit(): Promise<number> {
  const picture = document.getElementById("picture") as HTMLElement;
  const started = performance.now();
  return new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (!picture.firstElementChild) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - started)));
    });
    observer.observe(picture, { childList: true });
    document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key: " ", bubbles: true }));
  });
}

for (const [name, fields] of Object.entries({ rooks: "piece=rook", knights: "piece=knight", dominoes: "task=tile" })) {
  test(name, async ({ page }) => {
    await page.goto(`/#board=${board()}&${fields}`);
    await page.locator("#picture svg").waitFor();
    await page.locator("#board span").first().focus();
    const times: number[] = [];
    for (let edit = 0; edit < EDITS; edit++) {
      await page.keyboard.press("ArrowRight");
      times.push(await page.evaluate(timeEdit));
    }
    times.sort((one, other) => one - other);
    const [median, slowest] = [times[EDITS >> 1], times[EDITS - 1]].map(Math.round);
    console.log(`| an edit on the page, ${name}, 50x50 | ${median} ms, at most ${slowest} ms | | |`);
  });
}
