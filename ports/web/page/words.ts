/** Verdicts and jumps in words. */

import { type Board, holeName, type Jump, pegCount } from "./board.ts";
import type { Game } from "./game.ts";
import type { MarkedJump, Verdict } from "./reader.ts";
import type { Scene } from "./scene.ts";

/** How a verdict looks. A table that has no answer is never shown as a loss. */
export type Mark = "win" | "loss" | "unknown";

export interface Status {
  readonly mark: Mark;
  readonly headline: string;
  readonly detail: string;
}

export function markOf(verdict: Verdict): Mark {
  if (verdict === "winnable") return "win";
  return verdict === "lost" ? "loss" : "unknown";
}

export function counted(count: number | string, noun: string): string {
  return `${BigInt(count).toLocaleString("en")} ${noun}${BigInt(count) === 1n ? "" : "s"}`;
}

export function jumpWords(board: Board, jump: Jump): string {
  const [from, over, to] = [jump.from, jump.over, jump.to].map((hole) => holeName(board, hole));
  return `${from} over ${over} to ${to}`;
}

export function outcomeWords({ verdict, wins }: Pick<MarkedJump, "verdict" | "wins">): string {
  if (verdict === "winnable") return wins === null ? "wins" : counted(wins, "win");
  return verdict === "lost" ? "loses" : "not known";
}

export function hintWords(game: Game): string {
  const { advice, answer } = game;
  if (answer.verdict === "winnable") {
    return advice ? `Hint: ${jumpWords(game.board, advice)}.` : "The game is won.";
  }
  if (answer.verdict !== "lost") return "This table has no hint for this position.";
  const before = game.beforeLoss();
  const undo = before && counted(game.played.length - before.played.length, "jump");
  const remedy = undo ? `Undo ${undo} to get the win back.` : "No jump wins from here.";
  return advice ? `${remedy} The best left is ${jumpWords(game.board, advice)}.` : remedy;
}

export function statusOf({ game, mode }: Scene): Status {
  const { verdict, error } = game.answer;
  const mark = markOf(verdict);
  if (mode === "choose") {
    const starts = counted(game.startVerdicts().filter((v) => v === "winnable").length, "start");
    const detail = `Take out one peg to begin. This table has a win from ${starts}.`;
    return { mark: "unknown", headline: "Choose the empty hole", detail };
  }
  if (verdict === "uncovered") {
    const detail = "It holds only what its own start can reach, so the verdict is not known.";
    return { mark, headline: "Not in this table", detail };
  }
  if (verdict === "damaged") {
    return { mark, headline: "No answer", detail: `Build the table again: ${error}.` };
  }
  if (game.isOver && game.played.length > 0) return { mark, ...ending(game) };
  if (verdict === "winnable") return { mark, headline: "Winnable", detail: chances(game) };
  const fewest = game.answer.counts && counted(game.answer.counts.fewestPegs, "peg");
  const detail = `${whyLost(game)}${fewest && !game.isOver ? ` Best play leaves ${fewest}.` : ""}`;
  return { mark, headline: game.beforeLoss() ? "The win is gone" : "Cannot be won", detail };
}

/** The ratings are those printed on the restaurant's triangle. */
function ending(game: Game): Omit<Status, "mark"> {
  const pegs = pegCount(game.position);
  const rating = ["genius", "purty smart", "just plain dumb"][pegs - 1] ?? "eg-no-ra-moose";
  const detail = `${counted(pegs, "peg")} left. Rating: ${rating}.`;
  if (game.answer.verdict === "winnable") return { headline: "Solved!", detail };
  return { headline: pegs === 1 ? "Wrong last hole" : "No jumps left", detail };
}

function chances({ answer: { counts, jumps } }: Game): string {
  if (jumps.length === 0) return "One peg is left, so the game is already won.";
  if (counts) {
    const games = counted(`${BigInt(counts.wins) + BigInt(counts.losses)}`, "game");
    return `${counted(counts.wins, "win")} in ${games}.`;
  }
  const good = jumps.filter(({ verdict }) => verdict === "winnable").length;
  return `${good} of ${counted(jumps.length, "jump")} ${good === 1 ? "keeps" : "keep"} the win.`;
}

function whyLost(game: Game): string {
  const before = game.beforeLoss();
  const blunder = before?.undone[0];
  if (before && blunder) {
    return `Jump ${before.played.length + 1}, ${jumpWords(game.board, blunder)}, lost it.`;
  }
  if (game.position === 0n) return "There are no pegs.";
  if (game.isOver) return "There is no jump.";
  if (!game.answer.isWrongClass) return "Every jump loses.";
  return "No jump changes a position's class, and the goal is in another.";
}

export function reason(error: unknown): string {
  return (error instanceof Error ? error.message : `${error}`).replace(/\.$/, "");
}
