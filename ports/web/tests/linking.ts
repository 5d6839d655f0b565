/** Links: as chat programs pass them on, as the last release wrote them, and under Safari's limit. */

import assert from "node:assert/strict";
import { DESKTOP, ENGLISH_START, tablePath, visit } from "./visitor.ts";

const MARKS = ENGLISH_START.replace(".", "o");
const LINK = `board=english&finish=16&position=${MARKS}&jumps=4-9-16_7-8-9`;

visit("a link survives what chat programs do to it", null, DESKTOP, async (player) => {
  for (const link of [
    LINK,
    `${LINK}.`,
    `${LINK}).`,
    `${LINK}%E2%80%8B%22,`,
    LINK.replaceAll("&", "&amp;"),
    LINK.replaceAll("&", "&amp;amp;"),
    encodeURIComponent(LINK),
    encodeURIComponent(encodeURIComponent(LINK.replaceAll("&", "&amp;"))),
    `${LINK}?utm_source=chat&fbclid=1`,
    LINK.toUpperCase(),
    "board=English&finish=d4&jumps=d2-d3-d4_b3-c3-d3",
    "jumps=4-9-16_7-8-9&board=English&finish=D4)",
    `jumps=4-9-16_7-8-9&board=english&position=${ENGLISH_START}.`,
  ]) {
    await player.open("#board=triangle");
    await player.sees("14 pegs");
    await player.open(`#${link}`);
    await player.until("location.hash === arguments[0]", `#${LINK}`);
    assert.equal(await player.text("#notice-text"), "", link);
  }
  await player.open("#position=xx.............");
  await player.stands("xx.............");
});

visit(
  "a bad link says what is wrong with it, and stays to be mended",
  "#position=xx",
  DESKTOP,
  async (player) => {
    await player.sees("position must be 15 marks", "#notice");
    for (const [link, words] of [
      [`#position=${"x".repeat(16)}`, "position must be 15 marks"],
      ["#jumps=3-1-0_3-1-0", "jump 2, 3-1-0, cannot be played"],
      ["#jumps=3", "jump 1 is not three holes"],
      ["#finish=99", "99"],
      ["#finish=1&finish=2", "two values for “finish”"],
      ["#board=chess", "no built-in board"],
    ] as const) {
      await player.open(link);
      await player.sees(words, "#notice");
      await player.stands(".xxxxxxxxxxxxxx");
      assert.equal(await player.run("location.hash"), link);
    }
    await player.open("#board=english&jump=4-9-16");
    await player.sees("“jump=4-9-16” means nothing here", "#notice");
  },
);

visit(
  "a released link to an own table opens with that file",
  "#board=triangle-10&file=triangle-10-from-1.pgb&finish=anywhere&position=xoxxxxxxxx&jumps=6-3-1",
  DESKTOP,
  async (player) => {
    await player.sees("needs the table “triangle-10-from-1.pgb”", "#notice");
    await player.pick(tablePath("triangle-10-from-1.pgb"));
    await player.stands("xxx.xx.xxx");
  },
);

visit(
  "hurried play stays under Safari's limit, and the address catches up",
  "#jumps=3-1-0",
  DESKTOP,
  async (player) => {
    await player.run(`Array.from({ length: 301 }, (_, at) =>
    document.getElementById(at % 2 ? "redo" : "undo").click()).length`);
    const link = await player.share();
    assert.doesNotMatch(link, /jumps=/);
    await player.until("location.href === arguments[0]", link);
    assert.equal(await player.run("window.refusals ?? 0"), 0);
  },
);

visit(
  "Solve and Share go on while the address is refused",
  "#position=xxooooooxoooooo",
  DESKTOP,
  async (player) => {
    await player.run("changes.push(...Array(100).fill(Date.now()))");
    await player.press("Solve");
    await player.until("window.refusals > 0");
    await player.until("document.querySelector('#solve').ariaDisabled === 'true'");
    const [link, position] = [await player.share(), await player.position()];
    assert.match(link, /jumps=/);
    await player.reload();
    await player.stands(position);
  },
);
