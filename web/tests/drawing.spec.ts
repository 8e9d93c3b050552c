// Painting, resizing and undoing.

import { expect, test } from "@playwright/test";
import { GRIDS, NAMES } from "../src/question";
import { button, cells, centre, drawn, full, headline, press, task } from "./support";

test("the keyboard keeps its place through painting and undoing", async ({ page, baseURL }) => {
  const elsewhere: string[] = [];
  page.on("request", (request) => /^(data:|http:\/\/127.0.0.1:)/.test(request.url()) || elsewhere.push(request.url()));
  await page.goto(`${baseURL}/#board=.....`);
  await expect(headline(page)).toHaveText("1 rook: the most that fit.");
  await cells(page).first().focus();
  for (const key of ["Space", "ArrowRight", "Space", "Control+z", "ArrowRight", "Space", "ArrowRight", "*"]) {
    await page.keyboard.press(key);
  }
  expect(await drawn(page)).toBe("#.#*.");
  await expect(headline(page)).toHaveText("2 rooks: the most that fit.");
  await button(page, "Undo").focus();
  for (let times = 0; times < 4; times++) await page.keyboard.press("Enter");
  expect(await drawn(page)).toBe(".....");
  await expect(button(page, "Undo")).toBeFocused();
  expect(elsewhere).toEqual([]);
});

test("a quick drag leaves no gaps, and is undone whole", async ({ page }) => {
  await page.goto(`/#board=${full(2, 20)}`);
  const [from, to] = [await centre(page, 0), await centre(page, 19)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
  expect(await drawn(page)).toBe(`${"#".repeat(20)}_${full(1, 20)}`);
  await press(page, "Undo");
  expect(await drawn(page)).toBe(full(2, 20));
});

test("a typed size survives a click on the board, and an emptied one changes nothing", async ({ page }) => {
  await page.goto(`/#board=${full(3, 3)}`);
  await page.getByLabel("Rows").selectText();
  await page.keyboard.type("5");
  await cells(page).first().click();
  expect(await drawn(page)).toBe(full(5, 3));
  await page.getByLabel("Rows").selectText();
  for (const key of ["Backspace", "Tab"]) await page.keyboard.press(key);
  expect(await drawn(page)).toBe(full(5, 3));
  await expect(page.getByLabel("Rows")).toHaveValue("5");
});

test("the board is the current one while its job is slow, cancelled, refused or mistyped", async ({ page }) => {
  const resize = async (rows: number, columns: number) => {
    for (const [name, side] of Object.entries({ Rows: rows, Columns: columns })) {
      await page.getByLabel(name).selectText();
      await page.keyboard.type(String(side));
      await page.keyboard.press("Enter");
    }
    expect(await drawn(page)).toBe(full(rows, columns));
  };
  await page.goto(`/#task=largest&piece=queen&board=${full(5, 5)}`);
  await expect(page.locator("#picture svg")).toHaveCount(1);
  await resize(30, 30);
  await expect(headline(page)).toContainText("may never finish");
  await expect(page.locator("#picture svg")).toHaveCount(0);
  await press(page, "Cancel");
  await expect(headline(page)).toHaveText("Cancelled.");
  await task(page).selectOption("colourings");
  await expect(headline(page)).toContainText("Too large for a browser");
  await expect(page.locator("#command")).toHaveText("qipan count colourings 30x30 --colours 2 --run 3");
  await resize(40, 40);
  await expect(headline(page)).toContainText("No machine");
  await expect(page.locator("#command")).toBeHidden();
  await page.getByLabel("Rule", { exact: true }).fill("x");
  await resize(2, 7);
  await expect(page.locator("#fault")).toContainText("is not a run");
  await expect(page.locator("#picture svg")).toHaveCount(0);
});

test("Back returns to a drawing, and Undo to the piece before", async ({ page }) => {
  await page.goto("/#board=...");
  await cells(page).nth(1).click();
  await press(page, "Eight queens");
  await expect(headline(page)).toContainText("8 queens");
  await page.evaluate(() => history.back());
  await expect(headline(page)).toContainText("2 rooks");
  expect(await drawn(page)).toBe(".#.");
  await press(page, "Undo");
  expect(await drawn(page)).toBe("...");
  await cells(page).nth(1).click();
  await page.getByLabel("Any piece").selectText();
  await page.keyboard.type("knight");
  await expect(headline(page)).toContainText("2 knights");
  await press(page, "Undo");
  await expect(page.getByLabel("Any piece")).toHaveValue("rook");
});

test("pasted text gets help in the page's own terms", async ({ page }) => {
  await page.goto("/");
  await page.getByText("Paste a board as text").click();
  await page.locator("#text").fill("3 3\n010\n000\n101");
  await press(page, "Use this board");
  await expect(page.locator("#paste-fault")).toContainText("say below what it stands for");
  await expect(cells(page)).toHaveCount(48);
  await page.getByLabel("Symbols for open cells").fill("0");
  await page.getByLabel("Symbols for walls").fill("1");
  await press(page, "Use this board");
  await expect.poll(() => drawn(page)).toBe(".#._..._#.#");
  await expect(page.locator("#paste-fault")).toBeHidden();
});

test("a pasted Sudoku is handed to the page of puzzles, and a contest's lines are named", async ({ page }) => {
  await page.goto("/");
  await page.getByText("Paste a board as text").click();
  for (const [text, fault] of [
    ["2 3 1\n..#\n...", "keep only the size"],
    ["2 3\n..#\n...\n0 0", "ends a contest's input"],
  ]) {
    await page.locator("#text").fill(text);
    await expect(page.locator("#paste-fault")).toBeHidden();
    await press(page, "Use this board");
    await expect(page.locator("#paste-fault")).toContainText(fault);
  }
  await page.locator("#text").fill("1..4\n.4..\n2...\n..21");
  await press(page, "Use this board");
  await page.locator("#as-puzzle").click();
  await expect(headline(page)).toHaveText("It has exactly one solution.");
});

test("every listed piece and shape works on its grid, whatever was chosen before", async ({ page }) => {
  for (const [kind, field] of [
    ["place", "piece"],
    ["tile", "shapes"],
    ["path", "mover"],
  ] as const) {
    await page.goto(`/#task=${kind}&board=${full(2, 3)}`);
    for (const grid of GRIDS) {
      await page.locator("[name=grid]").selectOption(grid);
      await expect(page.locator("#picture svg")).toHaveCount(1);
      for (const name of NAMES[grid][field]) {
        await page.locator(`select[name=${field}]`).selectOption(name);
        await expect(page.locator("#picture svg")).toHaveCount(1);
      }
    }
  }
});

test("a large board zooms", async ({ page }) => {
  await page.goto(`/#board=${full(100, 100)}`);
  const width = async () => (await page.locator("#board span").first().boundingBox())?.width ?? 0;
  const before = await width();
  for (let times = 0; times < 2; times++) await page.locator("#zoom-in").click();
  expect((await width()) / before).toBeCloseTo(4, 0);
  await page.locator("#board span").nth(9950).click();
  expect((await drawn(page)).replaceAll("_", "").indexOf("#")).toBe(9950);
});

test("the controls stay still while the board changes", async ({ page }) => {
  await page.goto(`/#board=${full(8, 8)}`);
  // On the page, since a browser may scroll to the field that takes the focus.
  const placeOfClear = () => button(page, "Clear").evaluate((own: HTMLElement) => [own.offsetLeft, own.offsetTop]);
  const place = await placeOfClear();
  await page.getByLabel("Rows").selectText();
  await page.keyboard.type("2");
  await press(page, "Clear");
  expect(await drawn(page)).toBe(full(2, 8));
  await expect(headline(page)).toContainText("2 rooks");
  expect(await placeOfClear()).toEqual(place);
});

test("a stroke paints nothing while it is off the board", async ({ page }) => {
  await page.goto(`/#board=${full(4, 4)}`);
  const [start, corner] = [await centre(page, 3), await centre(page, 15)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  for (const y of [start.y, corner.y]) await page.mouse.move(start.x + 120, y, { steps: 4 });
  await page.mouse.up();
  expect(await drawn(page)).toBe(`...#_${full(3, 4)}`);
});

test("Undo and Redo pass through other links, from any control, and a reload keeps the last edit", async ({ page }) => {
  await page.goto("/#board=...");
  await cells(page).first().click();
  await page.evaluate(() => location.assign("#board=.."));
  await expect.poll(() => drawn(page)).toBe("..");
  await page.getByLabel("Rows").focus();
  await page.keyboard.press("Control+z");
  expect(await drawn(page)).toBe("#..");
  await page.keyboard.press("Control+Shift+Z");
  expect(await drawn(page)).toBe("..");
  await expect.poll(() => page.evaluate(() => location.hash)).toContain("board=..&");
  await cells(page).first().focus();
  for (const key of ["*", "ArrowRight", "#"]) await page.keyboard.press(key);
  await page.reload();
  expect(await drawn(page)).toBe("*#");
});

for (const [grid, answer] of [
  ["hex", "7 dominoes on 14"],
  ["triangle", "6 dominoes on 12"],
]) {
  test(`the cell under the pointer is painted on the ${grid} grid`, async ({ page }) => {
    await page.goto(`/#task=tile&board=${full(3, 5)}`);
    await page.locator("[name=grid]").selectOption(grid);
    await cells(page).nth(7).click();
    expect(await drawn(page)).toBe("....._..#.._.....");
    await expect(headline(page)).toContainText(answer);
  });
}
