// Other layouts and an input method, typed on a virtual X display, so that each browser makes its own events of them.

import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { test as base, expect, type Page } from "@playwright/test";
import { cells, drawn, headline } from "./support";

const TOOLS = ["Xvfb", "setxkbmap", "xdotool"];
const hasTools = TOOLS.every((tool) => spawnSync(`command -v ${tool}`, { shell: true }).status === 0);

/** X numbers its keys by their place. Each is named here as on a US keyboard. */
const KEYS = { control: 37, capsLock: 66, altGr: 108, 3: 12, q: 24, y: 29, z: 52 };

interface Desk {
  page: Page;
  useLayout(layout: string): void;
  /** Holds the keys down in order, and lets go. */
  strike(...keys: (keyof typeof KEYS)[]): void;
  /** By the names of the symbols. */
  type(...symbols: string[]): void;
}

async function startDisplay(): Promise<[ChildProcess, string]> {
  const server = spawn("Xvfb", ["-displayfd", "1", "-noreset"], { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(server.stdout, "data");
  return [server, `:${String(number).trim()}`];
}

const test = base.extend<{ desk: Desk }>({
  desk: async ({ playwright, browserName, launchOptions, channel, baseURL }, use) => {
    const [server, display] = await startDisplay();
    // The window is found by its title, which is not all ASCII.
    const env = { ...process.env, DISPLAY: display, GTK_IM_MODULE: "gtk-im-context-simple", LC_ALL: "C.UTF-8" };
    const run = (tool: string, ...words: string[]) => execFileSync(tool, words, { env, timeout: 60_000 });
    try {
      // With its usual pretence of having the focus, a driven Firefox tells no input method.
      const firefoxUserPrefs = { "focusmanager.testmode": false };
      const options = { ...launchOptions, channel, env, firefoxUserPrefs, headless: false };
      const browser = await playwright[browserName].launch(options);
      const page = await browser.newPage({ baseURL, locale: "en-GB" });
      await page.goto("/#board=...&task=colourings&ruleKind=block&rule=");
      const title = ["search", "--sync", "--onlyvisible", "--name", "qipan"];
      run("xdotool", ...title, "windowfocus", "--sync");
      await use({
        page,
        useLayout: (layout) => run("setxkbmap", layout),
        strike: (...keys) => {
          const downs = keys.flatMap((key) => ["keydown", String(KEYS[key])]);
          run("xdotool", ...downs, ...keys.toReversed().flatMap((key) => ["keyup", String(KEYS[key])]));
        },
        type: (...symbols) => run("xdotool", "key", ...symbols),
      });
      await browser.close();
    } finally {
      server.kill();
    }
  },
});

test.skip(!hasTools && !process.env.QIPAN_REQUIRE_BROWSER, `This needs ${TOOLS.join(", ")}.`);

test("French, German and Russian keys paint and undo", async ({ desk: { page, useLayout, strike } }) => {
  const isDrawn = (board: string) => expect.poll(() => drawn(page)).toBe(board);
  await cells(page).first().focus();
  useLayout("fr");
  strike("altGr", 3);
  await isDrawn("#..");
  // The Russian я is where a US keyboard has Z.
  useLayout("ru");
  strike("control", "z");
  await isDrawn("...");
  // A German keyboard swaps Y and Z.
  useLayout("de");
  strike("altGr", "q");
  await isDrawn("@..");
  strike("capsLock");
  strike("control", "y");
  await isDrawn("...");
});

test("composed text is read", async ({ desk: { page, type } }) => {
  const rule = page.getByLabel("Rule", { exact: true });
  await rule.evaluate((field) => field.addEventListener("compositionend", () => field.classList.add("composed")));
  await rule.focus();
  // GTK's input method composes a full-width colon from its number.
  type("1", "x", "2", "ctrl+shift+u", "f", "f", "1", "a", "space", "s", "u", "m", "less", "2");
  await expect(rule).toHaveValue("1x2：sum<2");
  await expect(rule).toHaveClass("composed");
  await expect(headline(page)).toHaveText("5 colourings.");
});
