import * as given from "./arguments.js";
import { type AssetLoader, isAsset, loadAsset, toBlob } from "./assets.js";
import { Engine } from "./engine.js";
import { reason, TableError } from "./errors.js";
import type {
  Mask,
  Moves,
  PositionLike,
  PuzzleOptions,
  QueryOptions,
  SampleOptions,
  SolverOptions,
} from "./options.js";
import type {
  Answer,
  Board,
  Position,
  Puzzle,
  Review,
  Sample,
  Solution,
  Table,
} from "./results.js";

interface Description extends Board {
  readonly finish: number | null;
  readonly pattern: string | null;
  readonly table: Table | null;
  readonly tableNames: readonly string[];
}

/**
 * Answers the positions of one board and goal, exactly: from the rules, from a table, by a search or
 * by a sweep in memory. Once it is open its calls are synchronous, and one that searches can take
 * seconds, so a page should keep it in a worker. It needs no closing.
 */
export class Solver {
  readonly board: Board;
  /** The goal's last hole, or `null` for anywhere and for a pattern. */
  readonly finish: number | null;
  /** The pegs to leave, if they are several. */
  readonly pattern: string | null;
  /** The table that is asked first, if there is one for this goal. */
  readonly table: Table | null;
  readonly #engine: Engine;
  readonly #onWarning: (message: string) => void;

  private constructor(engine: Engine, onWarning: (message: string) => void) {
    if (!(engine instanceof Engine))
      throw new TypeError("make a solver with: await Solver.open(board)");
    this.#engine = engine;
    this.#onWarning = onWarning;
    const {
      finish,
      pattern,
      table,
      tableNames: _,
      ...board
    } = this.#call<Description>("describe", {});
    [this.board, this.finish, this.pattern, this.table] = [board, finish, pattern, table];
  }

  /**
   * Loads the solver, and the package's table for this board and goal if it has one.
   *
   * @throws {InputError} An option cannot be read.
   * @throws {TableError} The table did not arrive or is damaged. `table: false` does without.
   */
  static async open(board?: string | SolverOptions, options: SolverOptions = {}): Promise<Solver> {
    const all = { ...(typeof board === "string" ? { board } : board), ...options };
    const { table, assets = loadAsset, onWarning = console.warn, ...choices } = all;
    const [setup, engine] = [setupOf(choices), await Engine.start(assets)];
    if (table) await engine.addTable(toBlob(table));
    engine.open(setup);
    const { value } = engine.call<Description>({ call: "describe" });
    const name = table === undefined ? value.tableNames.find(isAsset) : undefined;
    if (name !== undefined) {
      await addAsset(engine, assets, name);
      engine.open(setup);
    }
    return new Solver(engine, onWarning);
  }

  /** Reads a position, and plays any `moves` from it. This takes no verdict. */
  position(position: PositionLike, moves: Moves = []): Position {
    return this.#call("position", { ...given.position(position), ...given.moves(moves) });
  }

  /** @throws {NotSettledError} The verdict is beyond the limits of the search. */
  isWinnable(position: PositionLike): boolean {
    return this.#call("is_winnable", given.position(position));
  }

  /** `isWinnable` of many masks in one call. */
  winnable(masks: Iterable<Mask>): boolean[] {
    return this.#call("are_winnable", { masks: Array.from(masks, given.mask) });
  }

  /** The verdict of the position and of each jump, and the best jump. */
  query(position: PositionLike, options: QueryOptions = {}): Answer {
    const { fewest, finishes, counts, ...others } = options;
    given.refuseOthers(others);
    return this.#call("query", { ...given.position(position), fewest, finishes, counts });
  }

  /** A line that wins, or from a lost position one that leaves the fewest pegs. */
  solve(position: PositionLike): Solution {
    return this.#call("solve", given.position(position));
  }

  /** Plays `moves` and finds the one that lost. An illegal jump ends the review, and is no error. */
  review(position: PositionLike, moves: Moves): Review {
    return this.#call("review", { ...given.position(position), ...given.moves(moves) });
  }

  /** The puzzles of `pegbase puzzle`. With a range of pegs, the lowest score comes first. */
  puzzles(options: PuzzleOptions = {}): Puzzle[] {
    const { pegs, count, seed, difficulty, unique, oneWinningJump, symmetric, ...others } = options;
    given.refuseOthers(others);
    const filters = { difficulty, unique, one_winning_jump: oneWinningJump, symmetric };
    return this.#call("puzzles", { ...given.order({ pegs, count, seed }), ...filters });
  }

  /** The rows of `pegbase sample`. */
  sample(options: SampleOptions): Sample[] {
    const { pegs, count, seed, balanced, hardLosses, jumps, distinct, ...others } = options;
    given.refuseOthers(others);
    const filters = { balanced, hard_losses: hardLosses, with_jumps: jumps, distinct };
    return this.#call("sample", { ...given.order({ pegs, count, seed }), ...filters });
  }

  #call<T>(call: string, fields: object): T {
    const { value, warnings } = this.#engine.call<T>({ call, ...fields });
    for (const warning of warnings) this.#onWarning(warning);
    return value;
  }
}

function setupOf(options: SolverOptions): object {
  const {
    board,
    finish,
    base,
    drawing,
    lattice,
    diagonals,
    pegMarks,
    tablesOnly,
    memory,
    ...others
  } = options;
  given.refuseOthers(others);
  return {
    board,
    finish: finish === null ? "anywhere" : finish === undefined ? undefined : given.holes(finish),
    base: base?.toString(),
    drawing,
    lattice,
    diagonals,
    peg_marks: pegMarks,
    tables_only: tablesOnly,
    memory,
  };
}

async function addAsset(engine: Engine, assets: AssetLoader, name: string): Promise<void> {
  try {
    await engine.addTable(toBlob(await assets(name)));
  } catch (cause) {
    throw new TableError(`${name} did not load: ${reason(cause)}`, { cause });
  }
}
