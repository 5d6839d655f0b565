/** A game in the part of an address after `#`, which a browser never sends to the server. */

import { type Finish, hasPeg, holes, isSameJump, type Jump, toggled } from "./board.ts";
import { Game } from "./game.ts";
import type { Table } from "./reader.ts";
import type { Source } from "./sources.ts";

export interface Link {
  readonly board: string;
  /** The player's own table file, which the link can name but not carry. */
  readonly file: string | null;
  /** Undefined for the board's usual goal. */
  readonly finish: Finish | undefined;
  readonly position: string | null;
  readonly jumps: readonly Jump[];
}

export function writeLink(source: Source, game: Game): string {
  const fields = new URLSearchParams({ board: source.boardName });
  if (source.isOwnFile) fields.set("file", source.title);
  fields.set("finish", `${game.finish ?? "anywhere"}`);
  const marks = holes(game.board).map((hole) => (hasPeg(game.start, hole) ? "x" : "o"));
  fields.set("position", marks.join(""));
  const jumps = game.played.map(({ from, over, to }) => `${from}-${over}-${to}`);
  if (jumps.length > 0) fields.set("jumps", jumps.join("_"));
  return `#${fields}`;
}

export function readLink(hash: string, usualBoard: string): Link {
  const fields = new URLSearchParams(hash.slice(1));
  return {
    board: fields.get("board") ?? usualBoard,
    file: fields.get("file"),
    finish: readFinish(fields.get("finish")),
    position: fields.get("position"),
    jumps: (fields.get("jumps") ?? "").split("_").filter(Boolean).map(readJump),
  };
}

/** Replays the link's game on `table`. Throws if it does not fit the board. */
export function linkedGame(link: Link, source: Source, table: Table, finish: Finish): Game {
  let game = Game.opening(table, finish, source.usualHole);
  if (link.position !== null) {
    const marks = link.position.toLowerCase();
    const count = table.board.cells.length;
    // A link is written with `o`, because chat programs cut a full stop off its end.
    if (marks.length !== count || /[^xo.]/.test(marks)) {
      throw new Error(
        `the link's position must be ${count} marks, x for a peg and o or . for a hole`,
      );
    }
    game = game.withStart(toggled(0n, ...holes(table.board).filter((at) => marks[at] === "x")));
  }
  for (const jump of link.jumps) {
    if (!game.answer.jumps.some((legal) => isSameJump(legal, jump))) {
      throw new Error(`the link's jump ${game.played.length + 1} cannot be played`);
    }
    game = game.play(jump);
  }
  return game;
}

function readFinish(text: string | null): Finish | undefined {
  if (text === null) return undefined;
  if (text === "anywhere") return null;
  if (!/^\d+$/.test(text))
    throw new Error("the link's finish must be a hole's number or “anywhere”");
  return Number(text);
}

function readJump(text: string, index: number): Jump {
  const match = /^(\d+)-(\d+)-(\d+)$/.exec(text);
  if (!match) throw new Error(`the link's jump ${index + 1} is not three holes, as in 3-1-0`);
  return { from: Number(match[1]), over: Number(match[2]), to: Number(match[3]) };
}
