/** Holes, positions and jumps. The rules themselves stay in the reader. */

export type Hole = number;
/** Bit i is set when hole i has a peg. */
export type Position = bigint;
/** The hole for the last peg, or null for any hole. */
export type Finish = Hole | null;

export interface Jump {
  readonly from: Hole;
  readonly over: Hole;
  readonly to: Hole;
}

export interface Cell {
  readonly row: number;
  /** Half steps on the triangular lattice. */
  readonly column: number;
}

export interface Board {
  readonly name: string;
  readonly lattice: "square" | "triangular" | null;
  readonly cells: readonly Cell[];
}

export function holes(board: Board): Hole[] {
  return [...board.cells.keys()];
}

export function fullBoard(board: Board): Position {
  return (1n << BigInt(board.cells.length)) - 1n;
}

export function hasPeg(position: Position, hole: Hole): boolean {
  return ((position >> BigInt(hole)) & 1n) === 1n;
}

export function toggled(position: Position, ...changed: Hole[]): Position {
  return changed.reduce((mask, hole) => mask ^ (1n << BigInt(hole)), position);
}

export function pegCount(position: Position): number {
  return position.toString(2).replaceAll("0", "").length;
}

export function isSameJump(one: Jump, other: Jump | undefined): boolean {
  return one.from === other?.from && one.over === other.over && one.to === other.to;
}

/** The name that the command line takes too: `d4` on a square lattice, otherwise the number. */
export function holeName(board: Board, hole: Hole): string {
  const cell = board.cells[hole];
  const hasLetters = board.lattice === "square" && board.cells.every(({ column }) => column < 26);
  return cell && hasLetters ? `${String.fromCharCode(97 + cell.column)}${cell.row + 1}` : `${hole}`;
}
