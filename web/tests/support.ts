import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";

export const headline = (page: Page) => page.locator("#headline");
export const task = (page: Page) => page.locator("[name=task]");
export const cells = (page: Page) => page.getByRole("gridcell");
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const press = (page: Page, name: string) => button(page, name).click();
export const full = (rows: number, columns: number) => Array(rows).fill(".".repeat(columns)).join("_");

/** The board as the page has drawn it, with _ between rows. */
export function drawn(page: Page): Promise<string> {
  return page.locator("#board").evaluate((board) => {
    const symbols = (row: Element) => [...row.children].map((cell) => cell.getAttribute("data-symbol")).join("");
    return [...board.children].map(symbols).join("_");
  });
}

export async function centre(page: Page, cell: number) {
  const box = await cells(page).nth(cell).boundingBox();
  if (!box) throw new Error("the cell is not on screen");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Firefox does not tell its driver of a download, so there the text is taken as the page hands it over. */
async function handedOver(page: Page, name: string): Promise<string> {
  return button(page, name).evaluate((element: HTMLElement) => {
    return new Promise<string>((done) => {
      const create = URL.createObjectURL;
      URL.createObjectURL = (blob) => {
        done((blob as Blob).text());
        return create(blob);
      };
      element.click();
    });
  });
}

export async function saved(page: Page, name: string): Promise<string> {
  if (page.context().browser()?.browserType().name() !== "chromium") return handedOver(page, name);
  const download = page.waitForEvent("download");
  await press(page, name);
  return readFileSync(await (await download).path(), "utf8");
}
