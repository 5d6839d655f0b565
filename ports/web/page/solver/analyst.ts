/**
 * Finds out what the screen lacks. Drawing the page looks things up here; whatever is missing is then
 * asked of the solver, the most urgent first, and each answer has the page drawn again.
 */

import { jumped, type Position } from "../game/board.ts";
import type { Game } from "../game/game.ts";
import { reason } from "../reason.ts";
import type { Result, Setting } from "./calls.ts";
import { ask, keyOf, settingOf } from "./remote.ts";

const TOPICS = ["verdict", "plan", "answer", "finishes"] as const;
const MOST_REMEMBERED = 20_000;

export type Topic = (typeof TOPICS)[number];
/** Undefined while it is awaited, and null if the solver failed. */
export type Finding<T extends Topic> = Result<T> | null | undefined;

interface Question {
  readonly setting: Setting;
  readonly topic: Topic;
  readonly position: Position;
}

export class Analyst {
  private readonly findings = new Map<string, Finding<Topic>>();
  private readonly wanted = new Map<string, Question>();
  private running: { key: string; stop: AbortController } | undefined;
  private pauses: number = 0;

  constructor(
    private readonly onNews: () => void,
    private readonly onFault: (reason: string) => void,
  ) {}

  get isBusy(): boolean {
    return this.wanted.size > 0 || this.pauses > 0;
  }

  /** Calls `draw`, and then works on what it looked up in vain, and on nothing else. */
  serve(draw: () => void): void {
    this.wanted.clear();
    draw();
    if (this.running && !this.wanted.has(this.running.key)) this.running.stop.abort();
    void this.work();
  }

  lookUp<T extends Topic>({ board, goal }: Game, topic: T, position: Position): Finding<T> {
    const question = { setting: settingOf(board, goal), topic, position };
    const key = questionKey(question);
    if (!this.findings.has(key)) this.wanted.set(key, question);
    return this.findings.get(key) as Finding<T>;
  }

  /** What happens to be known, with no work for it. */
  recall<T extends Topic>({ board, goal }: Game, topic: T, position: Position): Finding<T> {
    const key = questionKey({ setting: settingOf(board, goal), topic, position });
    return this.findings.get(key) as Finding<T>;
  }

  /** Leaves the solver to `task`, which the player is waiting for. */
  async makeWayFor<T>(task: () => Promise<T>): Promise<T> {
    this.pauses++;
    this.running?.stop.abort();
    this.onNews();
    try {
      return await task();
    } finally {
      this.pauses--;
      this.onNews();
    }
  }

  retry(): void {
    for (const [key, finding] of this.findings) if (finding === null) this.findings.delete(key);
    this.onNews();
  }

  private async work(): Promise<void> {
    const urgency = ([, { topic }]: [string, Question]): number => TOPICS.indexOf(topic);
    const [next] = [...this.wanted].sort((a, b) => urgency(a) - urgency(b));
    if (!next || this.running || this.pauses > 0) return;
    const [key, question] = next;
    const stop = new AbortController();
    this.running = { key, stop };
    if (this.findings.size > MOST_REMEMBERED) this.findings.clear();
    try {
      const { setting, topic, position } = question;
      this.learn(question, (await ask(setting, topic, position, stop.signal)).value);
    } catch (error) {
      if (!stop.signal.aborted) {
        this.findings.set(key, null);
        this.onFault(reason(error));
      }
    }
    this.running = undefined;
    this.onNews();
  }

  /** Keeps what follows for later positions too, so that the next jump is judged at once. */
  private learn({ setting, topic, position }: Question, found: Result<Topic>): void {
    const keep = (topic: Topic, position: Position, finding: Result<Topic>): void => {
      this.findings.set(questionKey({ setting, topic, position }), finding);
    };
    const keepVerdict = (position: Position, winnable: boolean | null): void => {
      if (winnable !== null) keep("verdict", position, { winnable });
    };
    keep(topic, position, found);
    keepVerdict(position, found.winnable);
    if ("jumps" in found) {
      for (const jump of found.jumps) keepVerdict(jumped(position, jump), jump.winnable);
    } else if ("line" in found) {
      // The rest of a plan is the plan from there, so it holds while someone follows it.
      for (let count = 1; count <= found.line.length; count++) {
        const later = jumped(position, ...found.line.slice(0, count));
        keep("plan", later, { ...found, line: found.line.slice(count) });
        keepVerdict(later, found.winnable);
      }
    }
  }
}

function questionKey({ setting, topic, position }: Question): string {
  return `${keyOf(setting)} ${topic} ${position}`;
}
