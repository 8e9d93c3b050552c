import { spawnSync } from "node:child_process";
import { defineConfig, type Project } from "@playwright/test";

function onPath(...names: string[]): string {
  const search = names.map((name) => `command -v ${name}`).join(" || ");
  return spawnSync(search, { shell: true, encoding: "utf8" }).stdout.trim();
}

const chromium: Project = {
  name: "chromium",
  use: { launchOptions: { executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser") } },
};

const firefoxPath = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");

/** A stock Firefox is driven over WebDriver BiDi, without touches. Playwright 1.65 and later ask it for more than
 * Firefox ESR knows. */
const firefox: Project = {
  name: "firefox",
  testIgnore: "phone.spec.ts",
  use: {
    browserName: "firefox",
    channel: "moz-firefox",
    launchOptions: { executablePath: firefoxPath },
  },
};

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { baseURL: "http://127.0.0.1:4179", locale: "en-GB" },
  projects: firefoxPath ? [chromium, firefox] : [chromium],
  webServer: { command: "npx vite preview --host 127.0.0.1 --port 4179 --strictPort", url: "http://127.0.0.1:4179" },
});
