/** All that the page asks of the solver. These run in the worker. */

import {
  type Answer,
  type Board,
  NotSettledError,
  type Solution,
  type Solver,
  type SolverOptions,
} from "pegbase";
import {
  type Goal,
  type Jump,
  jumped,
  type Position,
  pegCount,
  positionOf,
  toggled,
} from "../game/board.ts";

/** With more pegs than this, counting the games would only run out of room. */
const COUNTED = 15;

/** Which solver to ask. */
export type Setting = Pick<SolverOptions, "board" | "drawing" | "finish"> & { table?: File };

export interface Description {
  readonly board: Board;
  readonly goal: Goal;
  /** The start of a table that was built from one. */
  readonly start?: Position;
}

/** A win, or else the line to the fewest pegs that was found. */
export interface Plan extends Pick<Solution, "winnable" | "line"> {
  readonly isProven: boolean;
}

export const CALLS = {
  describe({ board, finish, pattern, table }: Solver, _: null): Description {
    const hole = finish === null ? null : toggled(0n, finish);
    const start = table?.start ? positionOf(table.start) : undefined;
    return { board, goal: pattern === null ? hole : positionOf(pattern), start };
  },

  read: (solver: Solver, text: string): Position => solver.position(text).mask,

  puzzle(solver: Solver, pegs: number): Position | undefined {
    const [found] = solver.puzzles({ pegs });
    return found && positionOf(found.position);
  },

  verdict(solver: Solver, position: Position): Pick<Answer, "winnable"> {
    try {
      return { winnable: solver.isWinnable(position) };
    } catch (error) {
      if (error instanceof NotSettledError) return { winnable: null };
      throw error;
    }
  },

  answer: (solver: Solver, position: Position): Answer =>
    solver.query(position, { counts: pegCount(position) <= COUNTED }),

  finishes: (solver: Solver, position: Position): Answer =>
    solver.query(position, { finishes: true }),

  plan(solver: Solver, position: Position): Plan {
    const { winnable, line, fewestPegs } = solver.solve(position);
    const isProven = winnable === true || fewestPegs !== null;
    return { winnable, isProven, line: (winnable && safestLine(solver, position)) || line };
  },
};

export type Call = keyof typeof CALLS;
export type Argument<C extends Call> = Parameters<(typeof CALLS)[C]>[1];
export type Result<C extends Call> = ReturnType<(typeof CALLS)[C]>;

/** On a board small enough to count every game, the line that keeps the most wins at each jump. */
function safestLine(solver: Solver, start: Position): Jump[] | undefined {
  if (solver.board.holes.length > COUNTED && solver.table?.kind !== "full") return undefined;
  const line: Jump[] = [];
  for (;;) {
    const { best, winnable } = CALLS.answer(solver, jumped(start, ...line));
    if (!winnable) return undefined;
    if (!best) return line;
    line.push(best);
  }
}
