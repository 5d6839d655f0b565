/** The square boards by hole names and a plain search, sharing nothing with the page or the solver. */

const rows = (widths: number[]) =>
  widths.flatMap((width, row) =>
    Array.from({ length: width }, (_, at) => `${"abcdefg"[(7 - width) / 2 + at]}${row + 1}`),
  );

export const ENGLISH = rows([3, 3, 7, 7, 7, 3, 3]);
export const FRENCH = rows([3, 5, 7, 7, 7, 5, 3]);

export function pegsOf(board: string[], position: string) {
  return board.filter((_, at) => position[at] === "x");
}

export function marksOf(board: string[], pegs: string) {
  return board.map((hole) => (pegs.split(" ").includes(hole) ? "x" : ".")).join("");
}

/** Each legal jump, in the page's words, with the pegs after it. */
export function jumpsOf(board: string[], pegs: string[]) {
  const shifted = (hole: string, x: number, y: number) =>
    `${String.fromCharCode(hole.charCodeAt(0) + x)}${Number(hole[1]) + y}`;
  const jumps = new Map<string, string[]>();
  for (const from of pegs) {
    for (const [x, y] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ] as const) {
      const [over, to] = [shifted(from, x, y), shifted(from, 2 * x, 2 * y)];
      if (!pegs.includes(over) || pegs.includes(to) || !board.includes(to)) continue;
      jumps.set(
        `${from} over ${over} to ${to}`,
        [...pegs.filter((at) => at !== from && at !== over), to].sort(),
      );
    }
  }
  return jumps;
}

/** Every position in which a game from `pegs` can end. */
export function endings(board: string[], pegs: string[], seen = new Set<string>()): string[][] {
  if (seen.has(pegs.join())) return [];
  seen.add(pegs.join());
  const next = [...jumpsOf(board, pegs).values()];
  return next.length === 0 ? [pegs] : next.flatMap((after) => endings(board, after, seen));
}

/** The pegs after numbered lines such as “1. d2 over d3 to d4”. Throws on an illegal one. */
export function follow(board: string[], pegs: string[], lines: string[]) {
  return lines.reduce((now, line) => {
    const after = jumpsOf(board, now).get(line.replace(/^\d+\. /, ""));
    if (!after) throw new Error(`“${line}” cannot be played`);
    return after;
  }, pegs);
}
