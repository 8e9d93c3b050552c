import { readFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";

const headline = (page: Page) => page.locator("#headline");
const full = (rows: number, columns: number) => Array(rows).fill(".".repeat(columns)).join("_");
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

test("painting by mouse and keyboard changes the answer, and undo takes it back", async ({ page, baseURL }) => {
  const elsewhere: string[] = [];
  page.on("request", (request) => request.url().startsWith(`${baseURL}/`) || elsewhere.push(request.url()));
  await page.goto("/#board=.....");
  await expect(headline(page)).toHaveText("1 rook: the most that fit.");
  await page.getByRole("gridcell").nth(1).click();
  await expect(headline(page)).toHaveText("2 rooks: the most that fit.");
  await page.getByRole("gridcell").nth(1).focus();
  for (const key of ["ArrowRight", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await expect(page.getByRole("gridcell").nth(4)).toHaveAccessibleName("1, 5: Open, in the solution");
  await expect(page.locator("#proof")).toContainText("these 3 segments cover every open cell");
  await press(page, "Undo");
  await expect(headline(page)).toHaveText("2 rooks: the most that fit.");
  expect(elsewhere).toEqual([]);
});

test("every example is answered, in both languages", async ({ page }) => {
  await page.goto("/");
  for (const [name, answer] of [
    ["Mutilated chessboard", "30 dominoes"],
    ["Knights", "knights: the most"],
    ["Eight queens", "8 queens"],
    ["Pentominoes", "a full tiling"],
    ["Diagonal runs", "67700979508820136911341156"],
  ]) {
    await press(page, name);
    await expect(headline(page)).toContainText(answer);
  }
  await press(page, "Draw a uniform sample");
  await expect(page.locator("#picture text")).toHaveCount(144);
  await press(page, "中文");
  await expect(headline(page)).toHaveText("共 67700979508820136911341156 种。");
});

test("a link carries the whole question", async ({ page, context }) => {
  await page.goto("/#task=colourings&board=...._...._...._....");
  await page.getByLabel("Kind").selectOption("block");
  await expect(page).toHaveURL(/distinct/);
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(headline(other)).toHaveText("23858 colourings.");
});

test("long work can be cancelled, and impossible work gets its command", async ({ page }) => {
  await page.goto(`/#task=largest&piece=queen&board=${full(20, 20)}`);
  await press(page, "Cancel");
  await expect(headline(page)).toHaveText("Cancelled.");
  await page.goto(`/#task=colourings&board=${full(40, 40)}`);
  await expect(page.locator("#error")).toContainText("Memory: about");
  await expect(page.locator("#command")).toHaveText("qipan count colourings 40x40 --colours 2 --run 3");
});

test("bad input stays text and loses nothing", async ({ page }) => {
  await page.goto(`/#board=..&piece=${encodeURIComponent("<img src=x>'")}`);
  await expect(page.locator("#error")).toContainText("<img src=x>");
  await expect(page.locator("img")).toHaveCount(0);
  await expect(page.locator("#command")).toHaveText("qipan place '<img src=x>'\\''' 1x2");
  await page.goto("/#board=<b>");
  await expect(page.locator("#notice")).toContainText("This link");
  await page.getByText("Paste a board as text").click();
  await page.locator("#text").fill("..\n.?");
  await press(page, "Use this board");
  await expect(page.locator("#text-error")).toContainText("line 2, column 2");
  await expect(page.getByRole("gridcell")).toHaveCount(48);
  await page.locator("#text").fill("My board\no, X, @");
  await press(page, "Use this board");
  await expect(headline(page)).toHaveText("2 rooks: the most that fit.");
});

test("the steps, the forced cells and the downloads", async ({ page }) => {
  await page.goto("/#board=.._.X&forced=true");
  await press(page, "Step through the matching");
  await press(page, "Next");
  await expect(page.locator("#step-picture")).toContainText("Path 1");
  const saved = page.waitForEvent("download");
  await press(page, "JSON ↓");
  expect(JSON.parse(readFileSync(await (await saved).path(), "utf8"))).toMatchObject({
    value: 2,
    unique: true,
    never: [[0, 0]],
  });
});
