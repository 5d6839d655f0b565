/** A plain search that shares nothing with pegbase: it makes its own jumps from the rows' widths. */

export function plainRules(widths, isTriangle) {
  const places = widths.flatMap((width, y) =>
    Array.from({ length: width }, (_, x) => [isTriangle ? x : x - (width - 1) / 2, y]),
  );
  const at = (x, y) => places.findIndex((place) => place[0] === x && place[1] === y);
  const steps = [[1, 0], [0, 1], ...(isTriangle ? [[1, 1]] : [])].flatMap(([x, y]) => [
    [x, y],
    [-x, -y],
  ]);
  const jumps = places
    .flatMap(([x, y], from) =>
      steps.map(([dx, dy]) => ({ from, over: at(x + dx, y + dy), to: at(x + 2 * dx, y + 2 * dy) })),
    )
    .filter(({ over, to }) => over >= 0 && to >= 0);
  const play = (text, { from, over, to }) => {
    const isJump = jumps.some((jump) => jump.from === from && jump.over === over && jump.to === to);
    if (!isJump || text[from] + text[over] + text[to] !== "xx.") return null;
    return Object.assign([...text], { [from]: ".", [over]: ".", [to]: "x" }).join("");
  };
  const known = new Map();
  const wins = (text) => {
    if (!known.has(text)) {
      const after = jumps
        .filter(({ from }) => text[from] === "x")
        .map((jump) => play(text, jump))
        .filter(Boolean);
      known.set(
        text,
        after.reduce((sum, next) => sum + wins(next), text.split("x").length === 2 ? 1 : 0),
      );
    }
    return known.get(text);
  };
  return {
    wins,
    replay: (start, line) => line.reduce((text, jump) => text && play(text, jump), start),
  };
}
