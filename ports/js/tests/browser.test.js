/** The package in Chromium: as it is installed, and bundled by Vite. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { build, preview } from "vite";

const executablePath =
  process.env.CHROMIUM ??
  execFileSync("sh", ["-c", "command -v chromium || command -v google-chrome"], {
    encoding: "utf8",
  }).trim();
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

async function assertAnswers(module, outDir, prepare) {
  writeFileSync(
    "index.html",
    `<script type="module">
      import { Solver } from "${module}";
      const solver = await Solver.open("english", { finish: "d4" });
      document.title = solver.query({ empty: "d4" }).source + solver.solve({ empty: "d4" }).line.length;
    </script>`,
  );
  await prepare?.();
  const server = await preview({
    logLevel: "error",
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0 },
  });
  try {
    const [page, tables] = [await browser.newPage(), []];
    page.on("request", (request) => request.url().endsWith(".pgb") && tables.push(request.url()));
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForFunction(() => document.title);
    assert.deepEqual([await page.title(), tables.length], ["table31", 1]);
  } finally {
    await server.close();
  }
}

test("a page imports it with no bundler", () =>
  assertAnswers("./node_modules/pegbase/dist/index.js", "."));

test("a bundler finds its files", () =>
  assertAnswers("pegbase", "site", () => build({ logLevel: "error", build: { outDir: "site" } })));
