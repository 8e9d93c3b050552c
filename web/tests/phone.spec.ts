// Fingers. Only Chromium can be given real touches.

import { expect, type Page, test } from "@playwright/test";
import { cells, centre, drawn, full, headline } from "./support";

test.use({ viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true });

type Point = { x: number; y: number };

/** Each finger goes from its first point to its second. */
async function touch(page: Page, ...fingers: [Point, Point][]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const at = (share: number) =>
    fingers.map(([from, to], id) => ({ id, x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (let step = 1; step <= 8; step++) {
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(step / 8) });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("a tap paints, and a swipe scrolls", async ({ page }) => {
  await page.goto(`/#board=${full(6, 6)}`);
  await expect(headline(page)).toContainText("6 rooks");
  await cells(page).first().tap();
  await touch(page, [await centre(page, 26), await centre(page, 8)]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(30);
  await expect(headline(page)).toBeInViewport();
  expect(await drawn(page)).toBe(`#${full(6, 6).slice(1)}`);
});

test("a pinch zooms", async ({ page }) => {
  await page.goto(`/#board=${full(6, 6)}`);
  const [left, inLeft, inRight, right] = await Promise.all([12, 14, 15, 17].map((cell) => centre(page, cell)));
  await touch(page, [inLeft, left], [inRight, right]);
  await expect.poll(() => page.evaluate(() => visualViewport?.scale)).toBeGreaterThan(1);
  expect(await drawn(page)).toBe(full(6, 6));
});

test("a finger can drag, once asked to", async ({ page }) => {
  await page.goto(`/#board=${full(2, 8)}`);
  await page.getByLabel("Dragging a finger paints").check();
  await page.locator("#board").scrollIntoViewIfNeeded();
  await touch(page, [await centre(page, 0), await centre(page, 7)]);
  await expect.poll(() => drawn(page)).toBe("########_........");
});
