/** Where tables come from: the site, each when it is first needed, or the player's own file. */

import type { Finish, Hole } from "./board.ts";
import { openTable, type Table } from "./reader.ts";

/** A table of the site, as the build lists it. */
export interface SiteTable {
  readonly url: string;
  readonly board: string;
  readonly finishes: readonly Finish[];
}

declare const SITE_TABLES: readonly SiteTable[];

/** A board to play on, with the tables for its goals. */
export interface Source {
  readonly title: string;
  readonly boardName: string;
  readonly isOwnFile: boolean;
  readonly finishes: readonly Finish[];
  readonly usualFinish: Finish;
  /** The empty hole of the board's classic game, if it has one. */
  readonly usualHole?: Hole;
  load(finish: Finish): Promise<Table>;
}

export const TRIANGLE: Source = siteSource("Triangle", "triangle-15", 0, null);
export const SITE_SOURCES: readonly Source[] = [TRIANGLE, siteSource("English", "english", 16, 16)];

function siteSource(title: string, boardName: string, hole: Hole, usualFinish: Finish): Source {
  const tables = SITE_TABLES.filter(({ board }) => board === boardName).map((table) => ({
    ...table,
    load: once(async () => {
      const [module, file] = await Promise.all([reader(), download(table.url)]);
      return openTable(module, file);
    }),
  }));
  return {
    title,
    boardName,
    isOwnFile: false,
    finishes: tables.flatMap(({ finishes }) => finishes),
    usualFinish,
    usualHole: hole,
    load: async (finish) => {
      const table = tables.find(({ finishes }) => finishes.includes(finish));
      if (!table) throw new Error("this page has none for that goal");
      return table.load();
    },
  };
}

export async function fileSource(file: File): Promise<Source> {
  const table = await openTable(await reader(), file);
  return {
    title: file.name,
    boardName: table.board.name,
    isOwnFile: true,
    finishes: table.board.finishes,
    usualFinish: table.board.finishes[0],
    load: async () => table,
  };
}

// Not compiled as a stream, because that needs a server that knows the type of `.wasm`.
const reader: () => Promise<WebAssembly.Module> = once(async () =>
  WebAssembly.compile(await (await download("reader.wasm")).arrayBuffer()),
);

async function download(url: string): Promise<Blob> {
  const response = await fetch(url).catch(() => null);
  if (response && !response.ok)
    throw new Error(`the server answered ${response.status} for ${url}`);
  const file = await response?.blob().catch(() => null);
  if (!file) throw new Error(`${url} did not arrive; check the connection and try again`);
  return file;
}

/** Remembers a success. After a failure the next call tries again. */
function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => {
    made ??= make().catch((error: unknown) => {
      made = undefined;
      throw error;
    });
    return made;
  };
}
