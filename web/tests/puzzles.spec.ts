// The page of puzzles.

import { readdirSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { GENRES } from "../src/puzzle/words";
import { headline, press, saved } from "./support";

/** In the first format of these links. */
const STORED = "#v=1&genre=sudoku&text=1...%0A....%0A....%0A....&check=drw6at";

test("every built-in genre is offered, and generates a puzzle with one solution", async ({ page }) => {
  const files = readdirSync(new URL("../../crates/puzzle/src/genres/", import.meta.url));
  expect(Object.keys(GENRES).sort()).toEqual(files.map((name) => name.replace(".toml", "")).sort());
  await page.goto("/puzzle.html");
  await expect(headline(page)).toHaveText("It has exactly one solution.");
  for (const genre of Object.keys(GENRES).slice(1)) {
    await page.getByLabel("Genre").selectOption(genre);
    await expect(page.locator("#sheet title")).toHaveText(genre);
    const blank = await page.locator("#text").inputValue();
    await press(page, "Generate");
    await expect(page.locator("#text")).not.toHaveValue(blank);
    await expect(headline(page)).toHaveText("It has exactly one solution.");
  }
});

test("a pasted Sudoku is judged as its clues change, and its link keeps it", async ({ page }) => {
  await page.goto(`/puzzle.html${STORED}`);
  await expect(headline(page)).toHaveText("It has more than one solution.");
  await page.locator("#text").fill("1..4\n.4..\n2...\n..21");
  await expect(headline(page)).toHaveText("It has exactly one solution.");
  const field = (name: string) => page.locator("#editor table").last().getByLabel(name);
  await field("1, 2").fill("q");
  await expect(page.locator("#fault")).toContainText("neither a blank nor a number");
  await field("1, 2").fill("１");
  await expect(headline(page)).toHaveText("It has no solution.");
  for (const name of ["1, 2", "1, 1", "1, 4", "2, 2"]) await field(name).fill("");
  await expect(headline(page)).toHaveText("It has more than one solution.");
  await page.getByLabel("Solution", { exact: true }).check();
  const first = await saved(page, "SVG ↓");
  await page.getByLabel("Another solution").check();
  expect(await saved(page, "SVG ↓")).not.toBe(first);
  await page.reload();
  await expect(page.locator("#text")).toHaveValue("4 4\n- - - -\n- - - -\n2 - - -\n- - 2 1\n");
  await press(page, "中文");
  await expect(headline(page)).toHaveText("不止一个解。");
});

test("an address names its genre, and a damaged link is not answered", async ({ page }) => {
  const address = "https://puzz.link/p?slither/4/4/dgdh2c71";
  await page.goto(`/puzzle.html${STORED.slice(0, -3)}`);
  await expect(page.locator("#notice")).toContainText("damaged");
  await expect(headline(page)).toBeHidden();
  await page.locator("#text").fill(address);
  await expect(headline(page)).toHaveText("It has exactly one solution.");
  await expect(page.getByLabel("Genre")).toHaveValue("slitherlink");
  await expect(page.locator("#puzz-link")).toHaveAttribute("href", address);
});

test("Back returns to clues that were set by hand, after a paste or another genre", async ({ page }) => {
  await page.goto(`/puzzle.html${STORED}`);
  const field = page.locator("#editor table").last().getByLabel("2, 2");
  const leavings = [
    () => page.locator("#text").fill("https://puzz.link/p?slither/4/4/dgdh2c71"),
    () => page.getByLabel("Genre").selectOption("slitherlink"),
  ];
  for (const [place, leave] of leavings.entries()) {
    await field.fill(String(place + 2));
    await leave();
    await expect(page.locator("#sheet title")).toHaveText("slitherlink");
    await page.evaluate(() => history.back());
    await expect(page.locator("#sheet title")).toHaveText("sudoku");
    await expect(field).toHaveValue(String(place + 2));
  }
});

test("a click on the picture finds its field, and a mistyped clue outlasts a reload", async ({ page }) => {
  await page.goto(`/puzzle.html${STORED}`);
  const field = page.locator("#editor .givens").getByLabel("2, 3");
  await expect(field).toBeVisible();
  const cell = await page.locator("#sheet svg").evaluate((svg: SVGSVGElement) => {
    const { x, y } = new DOMPoint(250, 150).matrixTransform(svg.getScreenCTM() ?? undefined);
    return { x, y };
  });
  await page.mouse.click(cell.x, cell.y);
  await page.keyboard.type("7");
  await expect(page.locator("#fault")).toContainText('(2, 3): "7" is neither');
  await page.reload();
  await expect(field).toHaveValue("7");
  await expect(field).toHaveAttribute("aria-invalid", "true");
  await field.fill("1");
  await expect(page.locator("#text")).toHaveValue("4 4\n1 - - -\n- - 1 -\n- - - -\n- - - -\n");
  await expect(headline(page)).toHaveText("It has more than one solution.");
});

test("a genre that is chosen while a puzzle is being made is the one generated", async ({ page }) => {
  await page.goto("/puzzle.html");
  await page.evaluate(() => {
    const menu = document.getElementById("genre") as HTMLSelectElement;
    menu.value = "killer";
    menu.dispatchEvent(new Event("change"));
    document.getElementById("generate")?.click();
  });
  await expect(headline(page)).toHaveText("It has exactly one solution.");
  await expect(page.locator("#sheet title")).toHaveText("killer");
});
