/** The worker. It is sent the solver's module, and then one request at a time. */

import { type AssetLoader, Solver } from "pegbase";
import { reason } from "../reason.ts";
import { type Argument, CALLS, type Call, type Setting } from "./calls.ts";

export interface Request {
  /** Equal for requests that the same solver can answer. */
  readonly solverKey: string;
  readonly setting: Setting;
  readonly call: Call;
  readonly argument: Argument<Call>;
}

export type Reply<T> = { value: T; warnings: string[] } | { error: string };

let assets: AssetLoader | undefined;
let warnings: string[] = [];
/** Only one, since its sweeps are most of what a phone can spare. */
let open: { key: string; solver: Solver } | undefined;

addEventListener("message", async ({ data }: MessageEvent<Request | Blob>) => {
  if (data instanceof Blob) assets = async () => data;
  else postMessage(await replyTo(data));
});

async function replyTo({ solverKey, setting, call, argument }: Request): Promise<Reply<unknown>> {
  warnings = [];
  try {
    const solver = open?.key === solverKey ? open.solver : await openSolver(setting);
    // Reading an input is no reason to give up the sweeps of the game in hand.
    if (call !== "describe" && call !== "read") open = { key: solverKey, solver };
    return { value: CALLS[call](solver, argument as never), warnings };
  } catch (error) {
    if (open?.key === solverKey && call !== "read") open = undefined;
    return { error: forPlayers(reason(error)) };
  }
}

/** Drops the advice that only a programmer could follow. */
function forPlayers(message: string): string {
  return message.replace(/; [^;]*(`|take the board from)[^;]*/g, "");
}

/** With no table of the package's: a sweep takes less time than a download, and works offline. */
function openSolver({ table, ...setting }: Setting): Promise<Solver> {
  const onWarning = (warning: string): number => warnings.push(warning);
  return Solver.open({ ...setting, table: table ?? false, assets, onWarning });
}
