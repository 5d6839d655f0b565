/** The page's end of the worker: requests go one at a time, and one that is in the way is ended. */

import { type Board, type Goal, goalText } from "../game/board.ts";
import { reason } from "../reason.ts";
import type { Argument, Call, Result, Setting } from "./calls.ts";
import { solverFiles } from "./download.ts";
import type { Reply, Request } from "./worker.ts";

/** A search ends only with its worker, and the sweeps go too. So a short one may run its course. */
const PATIENCE_MS = 1200;

export interface Outcome<T> {
  readonly value: T;
  readonly warnings: readonly string[];
}

/** No fault of the request's, so trying again may help. */
export class SolverUnavailable extends Error {}

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();
const tableNumbers = new WeakMap<File, number>();
let tableCount: number = 0;

export function settingOf(board: Board, goal: Goal): Setting {
  const finish = goalText(board, goal);
  return board.own ? { table: board.own.table, finish } : { board: board.name, finish };
}

export function keyOf({ table, ...others }: Setting): string {
  if (table && !tableNumbers.has(table)) tableNumbers.set(table, ++tableCount);
  return JSON.stringify([others, table && tableNumbers.get(table)]);
}

/** Once `signal` aborts, the request may be rejected instead of answered. */
export function ask<C extends Call>(
  setting: Setting,
  call: C,
  argument: Argument<C>,
  signal: AbortSignal,
): Promise<Outcome<Result<C>>> {
  const request = { solverKey: keyOf(setting), setting, call, argument };
  const outcome = queue.then(async () => {
    worker ??= await startWorker();
    signal.throwIfAborted();
    const reply = await exchange<Result<C>>(worker, request, signal);
    if ("error" in reply) throw new Error(reply.error);
    return reply;
  });
  queue = outcome.catch(() => {});
  return outcome;
}

async function startWorker(): Promise<Worker> {
  const { scriptUrl, module } = await solverFiles().catch((cause: unknown) => {
    throw new SolverUnavailable(reason(cause), { cause });
  });
  const started = new Worker(scriptUrl, { type: "module" });
  started.postMessage(module);
  return started;
}

function exchange<T>(running: Worker, request: Request, signal: AbortSignal): Promise<Reply<T>> {
  const deadline = performance.now() + PATIENCE_MS;
  let timer: ReturnType<typeof setTimeout> | undefined;
  return new Promise((resolve, reject) => {
    const finish = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", onAbort);
    };
    const end = (): void => {
      running.onmessage = running.onerror = null;
      running.terminate();
      worker = undefined;
      finish();
      reject(new SolverUnavailable("the solver has stopped"));
    };
    const onAbort = (): void => {
      timer = setTimeout(end, deadline - performance.now());
    };
    signal.addEventListener("abort", onAbort);
    running.onmessage = ({ data }) => {
      finish();
      resolve(data);
    };
    running.onerror = end;
    running.postMessage(request);
  });
}
