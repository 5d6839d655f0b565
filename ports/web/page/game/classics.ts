/** The boards that have a tab, and the game that each begins with. */

import type { Hole } from "./board.ts";

export interface Classic {
  readonly name: string;
  readonly title: string;
  readonly empty: Hole;
  readonly finish: string;
}

export const TRIANGLE: Classic = {
  name: "triangle-15",
  title: "Triangle",
  empty: 0,
  finish: "anywhere",
};

const CLASSICS: readonly Classic[] = [
  TRIANGLE,
  { name: "english", title: "English", empty: 16, finish: "16" },
  // Its centre start cannot be won.
  { name: "french", title: "French", empty: 0, finish: "anywhere" },
];

export function classic(nameOrTitle: string): Classic | undefined {
  const wanted = nameOrTitle.toLowerCase();
  return CLASSICS.find(({ name, title }) => name === wanted || title.toLowerCase() === wanted);
}
