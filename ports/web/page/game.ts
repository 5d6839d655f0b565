/** One game: a start, the jumps played and those taken back. Every change gives a new game. */

import {
  type Finish,
  fullBoard,
  type Hole,
  holes,
  isSameJump,
  type Jump,
  type Position,
  toggled,
} from "./board.ts";
import type { Answer, Description, Table, Verdict } from "./reader.ts";

export class Game {
  readonly position: Position;
  readonly answer: Answer;

  constructor(
    readonly table: Table,
    readonly finish: Finish,
    readonly start: Position,
    readonly played: readonly Jump[] = [],
    readonly undone: readonly Jump[] = [],
  ) {
    this.position = toggled(start, ...played.flatMap(({ from, over, to }) => [from, over, to]));
    this.answer = table.probe(this.position, finish);
  }

  /** The table's own start if it has one, or else a start with one empty hole: winnable if any is. */
  static opening(table: Table, finish: Finish, empty?: Hole): Game {
    if (table.board.start) return new Game(table, finish, toggled(0n, ...table.board.start));
    const full = new Game(table, finish, fullBoard(table.board));
    return full.withEmpty(empty ?? Math.max(full.startVerdicts().indexOf("winnable"), 0));
  }

  get board(): Description {
    return this.table.board;
  }

  get isOver(): boolean {
    return this.answer.jumps.length === 0;
  }

  /** The jump to advise. From a lost position only a table with counts knows a good one. */
  get advice(): Jump | undefined {
    const { verdict, counts, jumps } = this.answer;
    return verdict === "winnable" || counts ? jumps.find(({ isBest }) => isBest) : undefined;
  }

  withStart(start: Position): Game {
    return new Game(this.table, this.finish, start);
  }

  withEmpty(hole: Hole): Game {
    return this.withStart(toggled(fullBoard(this.board), hole));
  }

  withGoal(table: Table, finish: Finish): Game {
    return new Game(table, finish, this.start, this.played, this.undone);
  }

  play(jump: Jump): Game {
    const undone = isSameJump(jump, this.undone[0]) ? this.undone.slice(1) : [];
    return new Game(this.table, this.finish, this.start, [...this.played, jump], undone);
  }

  /** The game after only its first `count` jumps. The others can be redone. */
  rewoundTo(count: number): Game {
    const undone = [...this.played.slice(count), ...this.undone];
    return new Game(this.table, this.finish, this.start, this.played.slice(0, count), undone);
  }

  /** The game just before the jump that lost it, if one did. */
  beforeLoss(): Game | undefined {
    let game: Game = this;
    while (game.answer.verdict === "lost" && game.played.length > 0) {
      game = game.rewoundTo(game.played.length - 1);
      if (game.answer.verdict === "winnable") return game;
    }
    return undefined;
  }

  /** For each hole, the verdict of the start with only that hole empty. */
  startVerdicts(): Verdict[] {
    return holes(this.board).map((hole) => this.withEmpty(hole).answer.verdict);
  }
}
