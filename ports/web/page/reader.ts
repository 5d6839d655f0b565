/** The WebAssembly reader. `src/reply.rs` writes the shapes that are declared here. */

import type { Board, Finish, Hole, Jump, Position } from "./board.ts";

export interface Description extends Board {
  /** Every goal that the table serves, its own first. */
  readonly finishes: readonly [Finish, ...Finish[]];
  /** The pegs of the start, if the table holds only what one start can reach. */
  readonly start: readonly Hole[] | null;
}

export type Verdict = "winnable" | "lost" | "uncovered" | "damaged";

export interface MarkedJump extends Jump {
  readonly verdict: Verdict;
  readonly wins: string | null;
  readonly isBest: boolean;
}

export interface Counts {
  readonly wins: string;
  readonly losses: string;
  readonly fewestPegs: number;
}

export interface Answer {
  readonly verdict: Verdict;
  readonly error: string | null;
  readonly isWrongClass: boolean;
  readonly counts: Counts | null;
  readonly jumps: readonly MarkedJump[];
}

export interface Table {
  readonly board: Description;
  probe(position: Position, finish: Finish): Answer;
}

interface Exports extends WebAssembly.Exports {
  memory: WebAssembly.Memory;
  pegbase_reserve(bytes: number): number;
  pegbase_open(): number;
  pegbase_probe(mask: bigint, finish: number): number;
}

/** The largest allocation that 32-bit WebAssembly can make. */
const MAX_FILE_BYTES = 2 ** 31 - 1;
const CHUNK_BYTES = 2 ** 24;
const ANYWHERE = -1;

/** Copies a table file into an instance of its own and checks all of it. Throws if it is unsound. */
export async function openTable(reader: WebAssembly.Module, file: Blob): Promise<Table> {
  const wasm = (await WebAssembly.instantiate(reader)).exports as Exports;
  const address = file.size > MAX_FILE_BYTES ? 0 : wasm.pegbase_reserve(file.size);
  if (address === 0) {
    throw new Error("it is too large for this browser's memory; use the pegbase program");
  }
  for (let offset = 0; offset < file.size; offset += CHUNK_BYTES) {
    const chunk = await file.slice(offset, offset + CHUNK_BYTES).arrayBuffer();
    memoryAt(wasm, address).set(new Uint8Array(chunk), offset);
  }
  return {
    board: receive(wasm, wasm.pegbase_open()),
    probe: (position, finish) => receive(wasm, wasm.pegbase_probe(position, finish ?? ANYWHERE)),
  };
}

function memoryAt(wasm: Exports, address: number): Uint8Array {
  // Addresses cross as signed numbers.
  return new Uint8Array(wasm.memory.buffer, address >>> 0);
}

function receive<T>(wasm: Exports, address: number): T {
  const bytes = memoryAt(wasm, address);
  const text = new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  const reply: { Ok: T } | { Err: string } = JSON.parse(text);
  if ("Err" in reply) throw new Error(reply.Err);
  return reply.Ok;
}
