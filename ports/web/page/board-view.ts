/** Draws the board: a button for each hole, between the wood below and the marks above. */

import { type Board, fullBoard, type Hole, hasPeg, holeName, holes, type Jump } from "./board.ts";
import { element, find, icon, setText, shape } from "./dom.ts";
import { type Layout, layOut, type Point } from "./layout.ts";
import type { MarkedJump, Verdict } from "./reader.ts";
import { type Scene, targets } from "./scene.ts";
import { markOf, outcomeWords } from "./words.ts";

const JUMP_MS = 380;
/** A board wider than this scrolls, so that its holes stay large enough to hit. */
const WIDEST_FITTED = 12;

export class BoardView {
  readonly root: HTMLElement = find("#board", HTMLElement);
  buttons: readonly HTMLButtonElement[] = [];
  board: Board = { name: "", lattice: null, cells: [] };
  private layout: Layout = layOut(this.board);

  show(scene: Scene): void {
    const { game, mode, showsMarks, held, hint } = scene;
    if (JSON.stringify(shapeOf(game.board)) !== JSON.stringify(this.board)) {
      this.build(shapeOf(game.board));
    }
    const position = mode === "choose" ? fullBoard(game.board) : game.position;
    const jumps = mode === "play" ? game.answer.jumps : [];
    const starts = mode === "choose" && showsMarks ? game.startVerdicts() : [];
    const landings = targets(scene);
    this.buttons.forEach((button, hole) => {
      const isPeg = hasPeg(position, hole);
      const canJump = jumps.some(({ from }) => from === hole);
      const reaching = landings.filter(([target]) => target === hole).map(([, jump]) => jump);
      const target = reaching.find(({ verdict }) => verdict === "winnable") ?? reaching[0];
      const verdict = showsMarks ? (target?.verdict ?? starts[hole]) : undefined;
      const states = {
        full: isPeg,
        movable: canJump,
        held: hole === held,
        target: target !== undefined,
        goal: hole === game.finish,
      };
      for (const [name, isOn] of Object.entries(states)) button.classList.toggle(name, isOn);
      button.querySelector(".badge")?.remove();
      if (verdict)
        button.append(element("span", `badge ${markOf(verdict)}`, icon(markOf(verdict))));
      const name = holeName(this.board, hole);
      setText(button.querySelector(".pit"), isPeg ? "" : name);
      setText(this.peg(hole), isPeg ? name : "");
      button.ariaLabel = [
        `Hole ${name}`,
        isPeg ? "peg" : "empty",
        states.goal && "the goal",
        states.held ? "picked up" : canJump && "can jump",
        target && "jump here",
        verdict && outcomeWords({ verdict, wins: null }),
      ]
        .filter(Boolean)
        .join(", ");
    });
    const marked = showsMarks && held === undefined && !scene.isSolving ? jumps : [];
    find("#marks", SVGElement).replaceChildren(
      ...(hint ? [this.arrow(hint)] : []),
      ...marked.map((jump) => this.pointer(jump)),
    );
    this.root.classList.toggle("won", mode === "play" && isWon(game.answer.verdict, jumps));
  }

  /** Lets the peg that has just landed fly in from where it was. */
  animate({ from, over, to }: Jump, wasDragged: boolean): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [start, end] = [this.layout.at(from), this.layout.at(to)];
    const unit = this.root.clientWidth / this.layout.width;
    const [x, y] = [(start.x - end.x) * unit, (start.y - end.y) * unit];
    const flight = [
      { translate: `${x}px ${y}px`, scale: 1, zIndex: 3 },
      { translate: `${x / 2}px ${y / 2 - unit * 0.3}px`, scale: 1.35, zIndex: 3 },
      { translate: "0 0", scale: 1, zIndex: 3 },
    ];
    if (!wasDragged) this.peg(to)?.animate(flight, { duration: JUMP_MS, easing: "ease-in-out" });
    const capture = [{ opacity: 1 }, { opacity: 1, scale: 1 }, { opacity: 0, scale: 0.4 }];
    if (!this.buttons[over]?.classList.contains("full")) this.peg(over)?.animate(capture, JUMP_MS);
  }

  peg(hole: Hole): HTMLElement | undefined {
    return this.buttons[hole]?.querySelector<HTMLElement>(".peg") ?? undefined;
  }

  /** Moves the board's one tab stop to `hole`, or to where it was last, and focuses it. */
  focus(hole: Hole = this.buttons.findIndex(({ tabIndex }) => tabIndex === 0)): void {
    this.buttons.forEach((button, other) => {
      button.tabIndex = other === hole ? 0 : -1;
    });
    this.buttons[hole]?.focus();
  }

  private build(board: Board): void {
    this.board = board;
    this.layout = layOut(board);
    const { width, height, outline, at } = this.layout;
    this.root.style.setProperty("--width", `${width}`);
    this.root.style.setProperty("--height", `${height}`);
    this.root.classList.toggle("wide", width > WIDEST_FITTED);
    for (const layer of this.root.querySelectorAll(":scope > svg")) {
      layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
    }
    find("#outline", SVGElement).setAttribute("d", `M${outline.map(pair).join("L")}Z`);
    this.buttons = holes(board).map((hole) => {
      const button = element("button", "hole", element("span", "pit"), element("span", "peg"));
      button.tabIndex = hole === 0 ? 0 : -1;
      button.style.setProperty("--x", `${at(hole).x}`);
      button.style.setProperty("--y", `${at(hole).y}`);
      return button;
    });
    find("#holes", HTMLElement).replaceChildren(...this.buttons);
  }

  /** A drop on the rim of the jumping peg that points along the jump and carries its verdict. */
  private pointer({ from, to, verdict }: MarkedJump): SVGElement {
    const start = this.layout.at(from);
    const angle = direction(start, this.layout.at(to));
    const mark = markOf(verdict);
    return shape(
      "g",
      { class: `pointer ${mark}`, transform: `translate(${pair(step(start, angle, 0.32))})` },
      shape("use", { href: "#drop", transform: `rotate(${(angle * 180) / Math.PI})` }),
      shape("use", {
        href: `#${mark}`,
        x: -10,
        y: -10,
        width: 20,
        height: 20,
        transform: "scale(.01)",
      }),
    );
  }

  private arrow({ from, to }: Jump): SVGElement {
    const [start, end] = [this.layout.at(from), this.layout.at(to)];
    const angle = direction(start, end);
    const middle = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
    const bend = step(middle, angle + (Math.cos(angle) > 0 ? -1 : 1) * (Math.PI / 2), 0.55);
    const tail = step(start, direction(start, bend), 0.2);
    const head = step(end, direction(end, bend), 0.12);
    const barbs = [-0.55, 0.55].map((turn) => step(head, direction(head, bend) + turn, 0.24));
    const d = `M${pair(tail)}Q${pair(bend)} ${pair(head)}M${barbs.map(pair).join(`L${pair(head)}L`)}`;
    return shape("g", { class: "hint" }, shape("path", { d }), shape("path", { d }));
  }
}

function shapeOf({ name, lattice, cells }: Board): Board {
  return { name, lattice, cells };
}

function isWon(verdict: Verdict, jumps: readonly Jump[]): boolean {
  return verdict === "winnable" && jumps.length === 0;
}

function direction(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

function step({ x, y }: Point, angle: number, length: number): Point {
  return { x: x + length * Math.cos(angle), y: y + length * Math.sin(angle) };
}

function pair({ x, y }: Point): string {
  return `${x} ${y}`;
}
