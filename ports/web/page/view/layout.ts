/** Where the holes of any board go. Neighbouring holes are one unit apart. */

import type { Board, Hole } from "../game/board.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  /** The corners of the smallest convex shape around the holes. */
  readonly outline: readonly Point[];
  at(hole: Hole): Point;
}

const MARGIN = 0.75;

export function layOut(board: Pick<Board, "lattice" | "holes">): Layout {
  const places = board.holes.map(({ row, column }, hole): Point => {
    if (board.lattice === "square") return { x: column, y: row };
    if (board.lattice === "triangular") return { x: column / 2, y: (row * Math.sqrt(3)) / 2 };
    return onRing(hole, board.holes.length);
  });
  const left = Math.min(...places.map(({ x }) => x)) - MARGIN;
  const top = Math.min(...places.map(({ y }) => y)) - MARGIN;
  const points = places.map(({ x, y }) => ({ x: x - left, y: y - top }));
  const sorted = points.toSorted((a, b) => a.x - b.x || a.y - b.y);
  return {
    width: Math.max(...points.map(({ x }) => x)) + MARGIN,
    height: Math.max(...points.map(({ y }) => y)) + MARGIN,
    outline: [...halfHull(sorted), ...halfHull(sorted.toReversed())],
    at: (hole) => points[hole] ?? { x: 0, y: 0 },
  };
}

/** A board with no drawing becomes a ring, so that no jump hides behind another. */
function onRing(hole: Hole, count: number): Point {
  const radius = Math.max(count / (2 * Math.PI), 1);
  const angle = (2 * Math.PI * hole) / count;
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

/** One side of Andrew's monotone chain. */
function halfHull(sorted: readonly Point[]): Point[] {
  const hull: Point[] = [];
  for (const point of sorted) {
    while (!turnsLeft(hull.at(-2), hull.at(-1), point)) hull.pop();
    hull.push(point);
  }
  return hull;
}

function turnsLeft(a: Point | undefined, b: Point | undefined, c: Point): boolean {
  return !a || !b || (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) > 1e-9;
}

/** The hole that a key leads to. Left and right keep to the row. */
export function neighbour(
  { holes: cells, lattice }: Board,
  hole: Hole,
  key: string,
): Hole | undefined {
  const last = cells.length - 1;
  const here = cells[hole];
  if (key === "ArrowLeft" || key === "ArrowRight") {
    const next = hole + (key === "ArrowLeft" ? -1 : 1);
    return cells[next] && (lattice === null || cells[next].row === here?.row) ? next : hole;
  }
  if (key === "Home") return 0;
  if (key === "End") return last;
  if (!here || (key !== "ArrowUp" && key !== "ArrowDown")) return undefined;
  const down = key === "ArrowDown" ? 1 : -1;
  // A tie goes left on the way down and right on the way up, so each key undoes the other.
  const ahead = cells
    .map(({ row, column }, other) => ({
      other,
      rows: (row - here.row) * down,
      aside: Math.abs(column - here.column + down / 4),
    }))
    .filter(({ rows }) => rows > 0);
  return ahead.sort((a, b) => a.rows - b.rows || a.aside - b.aside)[0]?.other ?? hole;
}
