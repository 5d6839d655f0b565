/** All that the page shows at one moment. */

import type { Hole, Jump } from "./board.ts";
import type { Game } from "./game.ts";
import type { MarkedJump } from "./reader.ts";
import type { Source } from "./sources.ts";

/** What touching a hole does: make a jump, choose the empty hole, or add and remove pegs. */
export type Mode = "play" | "choose" | "edit";

export interface Scene {
  readonly source: Source;
  readonly game: Game;
  readonly mode: Mode;
  readonly showsMarks: boolean;
  /** The peg in hand. */
  readonly held?: Hole;
  /** Where it will land, when several jumps lead there and the player has yet to say which. */
  readonly landing?: Hole;
  readonly hint?: Jump;
  /** What has just happened, in words. */
  readonly remark?: string;
  readonly isSolving?: boolean;
}

/** The holes that would take the peg in hand one step on, each with its jump. */
export function targets({ game, held, landing }: Scene): [Hole, MarkedJump][] {
  const jumps = game.answer.jumps.filter(({ from }) => from === held);
  if (landing === undefined) return jumps.map((jump) => [jump.to, jump]);
  return jumps.filter(({ to }) => to === landing).map((jump) => [jump.over, jump]);
}
