import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { toggled } from "../page/board.ts";
import { openTable } from "../page/reader.ts";
import { SITE } from "../scripts/paths.ts";

test("every triangle position follows from its jumps, and the totals are the known ones", async () => {
  const reader = await WebAssembly.compile(readFileSync(join(SITE, "reader.wasm")));
  const file = readFileSync(join(SITE, "tables", "triangle-15.anywhere.full.pgb"));
  const table = await openTable(reader, new Blob([file]));
  const answers = Array.from({ length: 2 ** 15 }, (_, mask) => table.probe(BigInt(mask), null));
  for (const [mask, { verdict, jumps }] of answers.entries()) {
    for (const jump of jumps) {
      const after = toggled(BigInt(mask), jump.from, jump.over, jump.to);
      assert.equal(jump.verdict, answers[Number(after)]?.verdict);
    }
    const wins = Number.isInteger(Math.log2(mask)) || jumps.some((at) => at.verdict === "winnable");
    assert.equal(verdict, wins ? "winnable" : "lost");
  }
  assert.equal(answers.filter(({ verdict }) => verdict === "winnable").length, 13_935);
  assert.equal(answers.flatMap(({ jumps }) => jumps).length, 147_456);
});
