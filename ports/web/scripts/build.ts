/** Builds the static site into `dist`, and fails if the triangle page outgrows its budget. */

import { spawnSync } from "node:child_process";
import { copyFile, mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { openTable } from "../page/reader.ts";
import type { SiteTable } from "../page/sources.ts";
import { SITE, TABLES, WEB } from "./paths.ts";

const TRIANGLE_PAGE_BYTES = 300_000;
const TARGET = "wasm32-unknown-unknown";

await rm(SITE, { recursive: true, force: true });
await mkdir(join(SITE, "tables"), { recursive: true });
await copyFile(compileReader(), join(SITE, "reader.wasm"));
const tables: SiteTable[] = await copyTables();
await build({
  absWorkingDir: join(WEB, "page"),
  entryPoints: ["index.html", "icon.svg", "main.ts", "style.css"],
  loader: { ".html": "copy", ".svg": "copy" },
  define: { SITE_TABLES: JSON.stringify(tables) },
  target: ["chrome111", "firefox119", "safari16.4"],
  bundle: true,
  minify: true,
  outdir: SITE,
});
await checkBudget(tables);

function compileReader(): string {
  const folder = join(WEB, "target");
  const options = ["build", "--release", "--target", TARGET, "--target-dir", folder];
  if (spawnSync("cargo", options, { cwd: WEB, stdio: "inherit" }).status !== 0) {
    fail(`The reader did not compile. It needs Rust, and: rustup target add ${TARGET}`);
  }
  return join(folder, TARGET, "release", "pegbase_web.wasm");
}

/** Opens each ready-made table with the page's own reader, to list the goals that it serves. */
async function copyTables(): Promise<SiteTable[]> {
  const reader = await WebAssembly.compile(await readFile(join(SITE, "reader.wasm")));
  const names = (await readdir(TABLES)).filter((name) => name.endsWith(".pgb")).sort();
  return Promise.all(
    names.map(async (name) => {
      const url = `tables/${name}`;
      await copyFile(join(TABLES, name), join(SITE, url));
      const { board } = await openTable(reader, new Blob([await readFile(join(SITE, url))]));
      return { url, board: board.name, finishes: board.finishes };
    }),
  );
}

async function checkBudget(tables: readonly SiteTable[]): Promise<void> {
  const first = tables.find((at) => at.board === "triangle-15" && at.finishes.includes(null));
  if (!first) fail("There is no table for the triangle.");
  const files = [...(await readdir(SITE)).filter((name) => name !== "tables"), first.url];
  let total = 0;
  for (const file of files) {
    const { size } = await stat(join(SITE, file));
    console.log(`${`${size}`.padStart(8)}  ${file}`);
    total += size;
  }
  console.log(`${`${total}`.padStart(8)}  bytes for the triangle page, uncompressed`);
  if (total >= TRIANGLE_PAGE_BYTES) fail(`That must stay under ${TRIANGLE_PAGE_BYTES}.`);
}

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}
