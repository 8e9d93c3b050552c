// What is said and drawn of an answer, in both languages.

import { expect, type Page, test } from "@playwright/test";
import { button, cells, full, headline, press, saved, task } from "./support";

const notes = (page: Page) => page.locator("#notes");

test("every example is answered, and in Chinese has no English", async ({ page }) => {
  await page.goto("/");
  for (const [place, answer] of [
    "rooks: the most",
    "30 dominoes",
    "knights: the most",
    "8 queens",
    "5 queens: the fewest",
    "6 kings",
    "12 tiles on 60",
    "9 tiles on 36",
    "67700979508820136911341156",
    "36 cells",
    "4 rooks of total weight 30",
    "14 dominoes on 28",
  ].entries()) {
    await page.locator("#gallery button").nth(place).click();
    await expect(headline(page)).toContainText(answer);
    await press(page, "中文");
    for (const part of ["#headline", "#notes", "#key"]) await expect(page.locator(part)).not.toContainText(/[a-z]{2}/);
    await press(page, "English");
  }
});

test("Chinese is kept on reload, and reaches pieces, steps, estimates and errors", async ({ page }) => {
  await page.goto(`/#piece=knight&board=${full(3, 3)}`);
  await press(page, "中文");
  await page.reload();
  await expect(headline(page)).toHaveText("5 个马：不能再多了。");
  await expect(page.locator("#picture text").first()).toHaveText("马");
  await press(page, "逐步查看匹配");
  await expect(page.locator("#step-words")).toContainText("互相攻击的格子");
  await page.goto(`/#board=${full(40, 40)}&task=colourings`);
  await expect(page.locator("#fault")).toContainText("内存：约");
  await page.getByLabel("颜色数").fill("300");
  await expect(page.locator("#fault")).toHaveText("颜色数应在 1 到 255 之间");
});

test("downloads hold what is on screen", async ({ page }) => {
  await page.goto("/#board=.._.X&forced=true");
  expect(JSON.parse(await saved(page, "JSON ↓"))).toMatchObject({ value: 2, unique: true, never: [[0, 0]] });
  await press(page, "Step through the matching");
  await expect(page.locator("#steps")).toBeVisible();
  expect(await saved(page, "SVG ↓")).toContain("The steps of the matching");
  await task(page).selectOption("colourings");
  await press(page, "Draw a uniform sample");
  await expect(page.locator("#picture text")).toHaveCount(3);
  const shown = (await page.locator("#picture text").allTextContents()).map(Number);
  const sample = JSON.parse(await saved(page, "JSON ↓"));
  expect([sample.format, sample.count, sample.colours.flat()]).toEqual([1, "8", [...shown, null]]);
  await expect(page.locator("#command")).toContainText("qipan sample colourings");
  await press(page, "中文");
  expect(await saved(page, "SVG ↓")).toContain("8 种染色");
});

test("a sample lasts through a change of language, a reload and an undo", async ({ page }) => {
  await page.goto(`/#board=${full(4, 4)}&task=colourings`);
  await press(page, "Draw a uniform sample");
  const digits = page.locator("#picture text");
  await expect(digits).toHaveCount(16);
  const shown = (await digits.allTextContents()).map((digit) => digit.trim());
  await expect(cells(page).first()).toHaveAccessibleName(`1, 1: Open, colour ${shown[0]}`);
  await press(page, "中文");
  await expect(digits).toHaveText(shown);
  await expect.poll(() => page.evaluate(() => location.hash)).toContain("seed");
  await page.reload();
  await expect(digits).toHaveText(shown);
  await cells(page).first().click();
  await expect(digits).toHaveCount(0);
  await press(page, "撤销");
  await expect(digits).toHaveText(shown);
});

test("a sample that is too large leaves the count", async ({ page }) => {
  await page.goto(`/#board=${full(20, 20)}&task=colourings`);
  await expect(headline(page)).toContainText("colourings.");
  await press(page, "Draw a uniform sample");
  await expect(page.locator("#sample-note")).toContainText("No sample was drawn. Too large");
  await expect(headline(page)).toContainText("colourings.");
});

test("reasons and proofs are in the picture's terms", async ({ page }) => {
  await page.goto(`/#board=${full(10, 10)}&task=tile&shapes=T4`);
  await expect(notes(page)).toContainText("No full tiling: shade the cells");
  await press(page, "Mutilated chessboard");
  await expect(notes(page)).toContainText("(black dots) have only 30 neighbours (white squares)");
  await expect(page.locator("#key li")).toHaveText([/wall$/, /crowded cell$/, /its neighbour$/]);
  await task(page).selectOption("lines");
  await expect(notes(page)).toContainText("(black dots), so each needs its own");
  await expect(cells(page).nth(1)).toHaveAccessibleName(/line \d/);
  await page.getByLabel("Show the proof").uncheck();
  await expect(page.locator("#key li")).toHaveText([/wall$/, /line$/]);
  await press(page, "A box of tiles");
  await expect(cells(page).first()).toHaveAccessibleName(/tile \d [ILTOS]4/);
});

test("steps say what they show, stay in view, and end at the answer", async ({ page }) => {
  await page.goto("/");
  await press(page, "Knights");
  await expect(headline(page)).toContainText("17 knights");
  await press(page, "Step through the matching");
  await expect(page.locator("#step-words")).toContainText("An edge joins two cells that attack each other");
  await expect(page.locator("#step-colours")).toContainText("Blue edges are matched");
  await expect(page.locator("#step-picture")).toBeInViewport({ ratio: 0.99 });
  const toEnd = async (frames: number) => {
    for (let frame = 2; frame <= frames; frame++) {
      await press(page, "Next");
      await expect(page.locator("#frame")).toHaveText(`${frame} / ${frames}`);
    }
  };
  await toEnd(17);
  await expect(page.locator("#step-words")).toContainText("32 cells less 15 pairs leave 17 knights.");
  await button(page, "Back").evaluate((back: HTMLElement) => [...Array(10)].map(() => back.click()));
  await expect(page.locator("#frame")).toHaveText("7 / 17");
  await press(page, "End");
  await expect(page.locator("#frame")).toHaveText("17 / 17");
  await page.goto("/#board=@.._..._...");
  await expect(headline(page)).toContainText("3 rooks");
  await press(page, "Step through the matching");
  await toEnd(4);
  await expect(page.locator("#step-words")).toContainText("With the 1 fixed, the answer is 3 rooks.");
  await press(page, "Return to the board");
  await expect(cells(page).first()).toBeVisible();
});

test("wrap, several rules, a modulus and sizes reach the library", async ({ page }) => {
  await page.goto(`/#board=${full(4, 4)}&task=colourings`);
  await expect(page.locator(".rule")).toContainText("either diagonal");
  await page.getByText("More options").click();
  await page.getByLabel("Modulo").fill("1e3+7");
  await expect(headline(page)).toHaveText("44 colourings, modulo 1007.");
  await page.getByLabel("Rule", { exact: true }).fill("2@row");
  await press(page, "Add a rule");
  await page.getByLabel("Kind of rule").nth(1).selectOption("each");
  await page.getByLabel("Rule", { exact: true }).nth(1).fill("column: sum == 2");
  await expect(headline(page)).toHaveText("6 colourings, modulo 1007.");
  await task(page).selectOption("placements");
  await page.getByLabel("Remove this rule").last().click();
  await page.getByLabel("Piece", { exact: true }).selectOption("king");
  await page.getByLabel("Edges").selectOption("torus");
  await page.getByLabel("Which").selectOption("maximum");
  await expect(headline(page)).toContainText("12 placements of 4 kings");
  await expect(page.locator("#command")).toContainText("king 4x4 --wrap torus --maximum --mod 1e3+7");
});

test("regions and givens can be painted", async ({ page }) => {
  await page.goto("/#board=...&task=colour&rule=9");
  await press(page, "Add a rule");
  await page.getByLabel("Kind of rule").nth(1).selectOption("each");
  await page.getByLabel("Rule", { exact: true }).nth(1).fill("region: sum == 1");
  await expect(page.locator("#fault")).toContainText("paint them with the region brush");
  await page.getByRole("radio", { name: "Region" }).check();
  await cells(page).nth(2).click();
  await expect(notes(page)).toContainText("not unique");
  const first = await page.locator("#picture text").allTextContents();
  await press(page, "Show another");
  await expect(page.locator("#picture text")).not.toHaveText(first);
  await page.getByRole("radio", { name: "Given" }).check();
  await cells(page).nth(0).click();
  await expect(notes(page)).toContainText("is unique");
  await expect(page.locator("#picture text")).toHaveText(["1", "0", "1"]);
});

test("regions that no rule reads are refused until they are painted out", async ({ page }) => {
  await page.goto("/#board=.._..");
  await expect(headline(page)).toContainText("2 rooks");
  await page.getByRole("radio", { name: "Region" }).check();
  await cells(page).first().click();
  await expect(page.locator("#fault")).toContainText("regions need a rule about them");
  await expect(headline(page)).not.toContainText("rooks");
  await page.locator("#region").selectOption("a");
  await cells(page).first().click();
  await expect(headline(page)).toContainText("2 rooks");
});

test("a puzzle whose rule leaves out its regions gets no verdict", async ({ page }) => {
  await page.goto("/");
  await press(page, "A king in each region");
  await expect(notes(page)).toContainText("is unique");
  await page.getByLabel("Rule", { exact: true }).fill("row,column: sum == 1");
  await expect(page.locator("#fault")).toContainText("regions need a rule about them");
  await expect(notes(page)).not.toContainText("unique");
  await task(page).selectOption("lines");
  await expect(headline(page)).toContainText("6 lines");
});

test("bad input stays text, and names no flag", async ({ page }) => {
  await page.goto(`/#board=..&piece=${encodeURIComponent("<img src=x>'")}`);
  await expect(page.locator("#fault")).toContainText("<img src=x>");
  await expect(page.locator("img")).toHaveCount(0);
  await expect(page.locator("#command")).toHaveText("qipan place '<img src=x>'\\''' 1x2");
  await page.goto("/#board=.@&task=tile");
  await expect(page.locator("#fault")).toContainText("paint a hole there");
  await page.goto("/#board=..&task=colourings&colours=300");
  await expect(page.locator("#fault")).toHaveText("there are from 1 to 255 colours");
});

for (const file of ["**/solver-*.bin", "**/worker-*.js"]) {
  test(`the page says so if ${file} does not load, and can try again`, async ({ page, context }) => {
    await context.route(file, (route) => route.abort());
    await page.goto("/");
    await expect(headline(page)).toContainText("The solver could not be loaded");
    await expect(button(page, "Cancel")).toBeHidden();
    await context.unroute(file);
    await press(page, "Try again");
    await expect(headline(page)).toContainText("rooks");
  });
}

test("a reason is shaded, and prices are shown", async ({ page }) => {
  await page.goto(`/#task=tile&shapes=pentominoes&once=true&board=${Array(6).fill("...X.......").join("_")}`);
  await expect(notes(page)).toContainText("is cut off and has 18 cells");
  await expect(page.locator("#key")).toContainText("shaded");
  await page.goto(`/#task=tile&shapes=O4&board=${full(5, 4)}`);
  await expect(notes(page)).toContainText("they add up to 4");
  await expect(page.locator("#key")).toContainText("price, at the foot");
});

test("weights are painted, sent and stepped through", async ({ page }) => {
  await page.goto("/#board=.._..");
  await page.getByRole("radio", { name: "Weight" }).check();
  await cells(page).nth(1).click();
  await expect(headline(page)).toContainText("2 rooks of total weight 6");
  await expect(page.locator("#command")).toContainText("1 5\n1 1");
  await press(page, "Step through the matching");
  await expect(page.locator("#step-words")).toContainText("potential");
});

test("paths, loops and connected colours", async ({ page }) => {
  await page.goto(`/#task=paths&board=${full(3, 3)}`);
  await expect(headline(page)).toContainText("12 paths");
  await task(page).selectOption("path");
  await page.getByLabel("The shortest instead").check();
  await expect(headline(page)).toContainText("5 cells");
  await expect(cells(page).first()).toHaveAccessibleName(/step 1/);
  await task(page).selectOption("loops");
  await expect(headline(page)).toContainText("13 loops");
  await task(page).selectOption("colourings");
  await page.getByLabel("Kind of rule").selectOption("connected");
  await expect(headline(page)).toContainText("219 colourings");
});

test("full-width punctuation is read as it looks", async ({ page }) => {
  await page.goto(`/#board=${full(4, 4)}&task=colourings&ruleKind=block&rule=x`);
  await page.getByLabel("Rule", { exact: true }).fill("2x2：distinct ＞ 1");
  await page.getByLabel("Colours", { exact: true }).fill("２ ");
  await expect(headline(page)).toHaveText("23858 colourings.");
});

test("no full tiling is said while the best packing is still sought", async ({ page }) => {
  const [edge, band, side] = ["X..........X", full(1, 12), "..XXXXXXXX.."];
  const board = [edge, band, side, side, side, side, band, edge].join("_");
  await page.goto(`/#task=tile&shapes=pentominoes&once=true&board=${board}`);
  await expect(headline(page)).toHaveText("There is no full tiling. Looking for the most that fit…");
  await expect(headline(page)).toContainText("There is no full tiling. The best found");
});
