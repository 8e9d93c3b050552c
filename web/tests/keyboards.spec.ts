// Other layouts, and an input method.

import { expect, test } from "@playwright/test";
import { cells, drawn, headline } from "./support";

test("AltGr types a wall, Caps Lock leaves Undo alone, and full-width symbols are read", async ({ page }) => {
  await page.goto("/#board=...&task=colourings&ruleKind=block&rule=");
  await cells(page).first().focus();
  await page.keyboard.press("Control+Alt+#");
  expect(await drawn(page)).toBe("#..");
  await page.keyboard.press("Control+Z");
  expect(await drawn(page)).toBe("...");
  await page.getByLabel("Rule", { exact: true }).focus();
  await page.keyboard.type("１x２：sum ＜ ２");
  await expect(headline(page)).toHaveText("5 colourings.");
});

test("keys of other layouts paint and undo, and composed text is read", async ({ page, browserName }) => {
  test.skip(browserName !== "chromium", "Only its driver can part a key from its place, or compose text.");
  const session = await page.context().newCDPSession(page);
  const [alt, control] = [1, 2];
  const strike = async (key: string, code: string, modifiers: number) => {
    for (const type of ["keyDown", "keyUp"] as const)
      await session.send("Input.dispatchKeyEvent", { type, key, code, modifiers });
  };
  await page.goto("/#board=...&task=colourings&ruleKind=block&rule=");
  await cells(page).first().focus();
  for (const undo of ["Z", "я"]) {
    await strike("#", "Digit3", alt + control);
    expect(await drawn(page)).toBe("#..");
    await strike(undo, "KeyZ", control);
    expect(await drawn(page)).toBe("...");
  }
  await page.getByLabel("Rule", { exact: true }).focus();
  await session.send("Input.imeSetComposition", { text: "1x2", selectionStart: 3, selectionEnd: 3 });
  await session.send("Input.insertText", { text: "1x2：sum ＜ 2" });
  await expect(headline(page)).toHaveText("5 colourings.");
});
