// A phone's width.

import { expect, test } from "@playwright/test";
import { cells, drawn, full, headline, press } from "./support";

test.use({ viewport: { width: 375, height: 667 } });

test("the answer is in view with the board, and nothing scrolls sideways", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await page.goto("/");
  for (const language of ["中文", "English"]) {
    await press(page, language);
    for (const example of await page.locator("#gallery button").all()) {
      await example.click();
      await expect(page.locator("#picture svg")).toBeInViewport({ ratio: 0.95 });
      await expect(headline(page)).toBeInViewport({ ratio: 1 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);
    }
  }
});

test("an error, Cancel and the verdict on uniqueness are whole and in view", async ({ page }) => {
  for (const [link, id] of [
    ["board=..&piece=dragon", "fault"],
    [`task=largest&piece=queen&board=${full(30, 30)}`, "cancel"],
    [`task=tile&board=${full(2, 2)}`, "second"],
  ]) {
    await page.goto(`/#${link}`);
    await expect(page.locator(`#${id}`)).toBeInViewport({ ratio: 1 });
    await page.evaluate(() => scrollTo(0, 600));
    await expect(page.locator(`#${id}`)).toBeInViewport({ ratio: 1 });
  }
});

test("the answer stays in view through painting, another question, Cancel and Undo", async ({ page }) => {
  const isShown = async (text: string) => {
    await expect(headline(page)).toContainText(text);
    await expect(headline(page)).toBeInViewport({ ratio: 1 });
  };
  await page.goto(`/#task=largest&piece=queen&board=${full(30, 30)}`);
  await press(page, "Cancel");
  await isShown("Cancelled.");
  await page.getByLabel("Piece", { exact: true }).selectOption("rook");
  await isShown("of 30 rooks");
  await press(page, "Mutilated chessboard");
  await cells(page).nth(1).click();
  await isShown("on 60 of 61");
  await press(page, "Undo");
  await isShown("on 60 of 62");
  expect(await drawn(page)).toMatch(/^#\.{7}_/);
});

test("a clue is mistyped and mended with the verdict in view", async ({ page }) => {
  await page.goto("/puzzle.html");
  await page.locator("#text").fill("1..4\n.4..\n2...\n..21");
  const field = page.locator("#editor .givens").getByLabel("4, 1");
  await field.fill("7");
  await expect(page.locator("#fault")).toBeInViewport({ ratio: 1 });
  await field.fill("");
  await expect(headline(page)).toHaveText("It has exactly one solution.");
  await expect(headline(page)).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
});
