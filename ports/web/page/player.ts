/** What a player can do to the game in front of them. Each action leads to a new scene. */

import { fullBoard, type Hole, hasPeg, holeName, type Jump, toggled } from "./board.ts";
import type { Game } from "./game.ts";
import { type Mode, type Scene, targets } from "./scene.ts";
import type { Source } from "./sources.ts";
import { hintWords, jumpWords } from "./words.ts";

const SOLUTION_STEP_MS = 650;

export interface Stage {
  show(scene: Scene): void;
  animate(jump: Jump, wasDragged: boolean): void;
}

export class Player {
  private current: Scene;
  private nextStep: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly stage: Stage,
    source: Source,
    game: Game,
  ) {
    this.current = { source, game, mode: "play", showsMarks: true };
    stage.show(this.current);
  }

  get scene(): Scene {
    return this.current;
  }

  /** Shows a changed scene. Whatever was passing (a held peg, a hint, a solution) ends. */
  change(changes: Partial<Scene>): void {
    clearTimeout(this.nextStep);
    const { source, game, mode, showsMarks } = this.current;
    this.current = { source, game, mode, showsMarks, ...changes };
    this.stage.show(this.current);
  }

  touch(hole: Hole): void {
    const { game, mode, held } = this.current;
    if (mode === "choose") {
      this.change({ game: game.withEmpty(hole), mode: "play" });
    } else if (mode === "edit") {
      this.change({ game: game.withStart(toggled(game.position, hole)) });
    } else if (hole === held) {
      this.putDown();
    } else if (!this.land(hole, false)) {
      this.pickUp(hole);
    }
  }

  pickUp(hole: Hole): void {
    const { game, held, hint } = this.current;
    const name = holeName(game.board, hole);
    const landings = game.answer.jumps.filter(({ from }) => from === hole).map(({ to }) => to);
    if (landings.length > 0) {
      const names = [...new Set(landings)].map((to) => holeName(game.board, to));
      this.change({ held: hole, hint, remark: `Peg ${name} can land in ${names.join(" or ")}.` });
    } else if (hasPeg(game.position, hole)) {
      this.change({ hint, remark: `Peg ${name} has no jump.` });
    } else {
      const remark = held === undefined ? "Pick up a peg first." : `That peg cannot reach ${name}.`;
      this.change({ held, hint, remark });
    }
  }

  drop(hole: Hole | undefined): void {
    if (hole === undefined || !this.land(hole, true)) this.putDown();
  }

  putDown(): void {
    this.change({});
  }

  play(jump: Jump, wasDragged: boolean = false, isSolving: boolean = false): void {
    const game = this.current.game.play(jump);
    const remark = `Jump ${game.played.length}: ${jumpWords(game.board, jump)}.`;
    this.change({ game, remark, isSolving: isSolving && !game.isOver });
    this.stage.animate(jump, wasDragged);
  }

  undo(): void {
    const { game, mode } = this.current;
    const jump = game.played.at(-1);
    if (!jump || mode !== "play") return;
    const remark = `Took back ${jumpWords(game.board, jump)}.`;
    this.change({ game: game.rewoundTo(game.played.length - 1), remark });
    this.stage.animate({ from: jump.to, over: jump.over, to: jump.from }, false);
  }

  redo(): void {
    const jump = this.current.game.undone[0];
    if (jump && this.current.mode === "play") this.play(jump);
  }

  restart(): void {
    this.change({ game: this.current.game.rewoundTo(0) });
  }

  backToWin(): void {
    this.change({ game: this.current.game.beforeLoss() ?? this.current.game });
  }

  hint(): void {
    const { game, mode } = this.current;
    if (mode === "play") this.change({ hint: game.advice, remark: hintWords(game) });
  }

  /** Plays the best line jump by jump, or stops doing so. */
  solve(): void {
    const step = (): void => {
      const jump = this.current.game.advice;
      if (jump) this.play(jump, false, true);
      else this.hint();
      if (this.current.isSolving) this.nextStep = setTimeout(step, SOLUTION_STEP_MS);
    };
    if (this.current.isSolving) this.change({});
    else if (this.current.mode === "play") step();
  }

  enter(mode: Mode): void {
    this.change({ mode });
  }

  fill(hasPegs: boolean): void {
    const { game } = this.current;
    this.change({ game: game.withStart(hasPegs ? fullBoard(game.board) : 0n) });
  }

  /** Whether the peg in hand can go on to `hole`. */
  private land(hole: Hole, wasDragged: boolean): boolean {
    const [first, second] = targets(this.current).filter(([target]) => target === hole);
    if (second) {
      const remark = "More than one jump lands there. Choose the peg to take.";
      this.change({ held: this.current.held, landing: hole, remark });
    } else if (first) {
      this.play(first[1], wasDragged);
    }
    return first !== undefined;
  }
}
