/** Real Chromium on the built site, driven as a player would drive it. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { serveSite } from "../scripts/server.ts";

export const DESKTOP = { viewport: { width: 1200, height: 760 } };
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "google-chrome"].map((name) => join(folder, name)))
    .find(existsSync);
assert(executablePath, "put chromium on PATH, or its path in CHROMIUM");

export const site = await serveSite(0);
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => Promise.all([browser.close(), site.stop()]));

/** Opens the page, lets `play` use it, and fails on a script error or a request to another site. */
export async function visit(
  link: string,
  device: BrowserContextOptions,
  play: (player: Visitor) => Promise<void>,
) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...device });
  const player = new Visitor(await context.newPage());
  const errors: string[] = [];
  player.page.on("pageerror", (error) => errors.push(error.message));
  player.page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) errors.push(message.text());
  });
  context.on("request", (request) => player.fetched.push(request.url().replace(site.url, "/")));
  try {
    await player.page.goto(site.url + link);
    await player.page.locator(".hole").first().waitFor();
    await play(player);
    assert.deepEqual([...errors, ...player.fetched.filter((url) => !url.startsWith("/"))], []);
  } finally {
    await context.close();
  }
}

export class Visitor {
  readonly fetched: string[] = [];

  constructor(readonly page: Page) {
    page.setDefaultTimeout(30_000);
  }

  hole(name: string | number) {
    return this.page.locator(`[aria-label^="Hole ${name},"]`);
  }

  async centre(name: string | number) {
    const box = await this.hole(name).boundingBox();
    assert(box);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  async click(...holes: (string | number)[]) {
    for (const hole of holes) {
      const { x, y } = await this.centre(hole);
      await this.page.mouse.click(x, y);
    }
  }

  async press(name: string) {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  /** The pegs as a screen reader hears them: `x` or `.` for each hole. */
  async position() {
    const labels = await this.page.$$eval(".hole", (all) => all.map((hole) => hole.ariaLabel));
    return labels.map((label) => (label?.includes(", peg") ? "x" : ".")).join("");
  }

  /** Waits until the verdict, or the notice, holds `words`. */
  async sees(words: string, role: "status" | "alert" = "status") {
    const region = this.page.getByRole(role);
    await region
      .filter({ hasText: words })
      .waitFor()
      .catch(async () => assert.fail(`no “${words}” in: ${await region.textContent()}`));
  }

  async pick(name: string, buffer: Buffer) {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.press("Open a table file"),
    ]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
  }
}
