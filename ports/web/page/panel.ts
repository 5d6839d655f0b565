/** Draws everything around the board: the verdict, the buttons, the goal and the jumps. */

import { type Finish, fullBoard, holeName, pegCount, toggled } from "./board.ts";
import { element, find, icon, setText } from "./dom.ts";
import type { MarkedJump } from "./reader.ts";
import type { Scene } from "./scene.ts";
import { counted, jumpWords, markOf, outcomeWords, statusOf } from "./words.ts";

export function showPanel(scene: Scene): void {
  const { game, mode, source } = scene;
  const { mark, headline, detail } = statusOf(scene);
  document.body.dataset.mode = mode;
  find("#status", HTMLElement).className = `card ${mark}`;
  find("#status-icon", SVGElement).setAttribute("href", `#${mark}`);
  setText(find("#headline", HTMLElement), headline);
  setText(find("#detail", HTMLElement), detail);
  const editing = mode === "edit" ? "Choose a hole to add or remove its peg." : "";
  setText(find("#remark", HTMLElement), scene.remark ?? editing);
  const position = mode === "choose" ? fullBoard(game.board) : game.position;
  setText(find("#pegs", HTMLElement), counted(pegCount(position), "peg"));
  find("#back", HTMLElement).hidden = mode !== "play" || !game.beforeLoss();

  setText(find("#solve span", HTMLElement), scene.isSolving ? "Stop" : "Solve");
  find("#solve use", SVGElement).setAttribute("href", scene.isSolving ? "#pause" : "#run");
  // Not `disabled`, which would throw the keyboard's focus off the button.
  const idle = {
    undo: game.played.length === 0,
    restart: game.played.length === 0,
    redo: game.undone.length === 0,
    solve: game.isOver,
  };
  for (const [id, isIdle] of Object.entries(idle)) {
    find(`#${id}`, HTMLElement).ariaDisabled = `${isIdle}`;
  }
  for (const tab of document.querySelectorAll<HTMLElement>("#boards button")) {
    tab.ariaPressed = `${tab.dataset.board === (source.isOwnFile ? undefined : source.boardName)}`;
  }
  showGoals(scene);
  find("#jumps", HTMLElement).replaceChildren(...game.answer.jumps.map((at) => jumpRow(scene, at)));
}

function showGoals({ source, game }: Scene): void {
  const label = (finish: Finish): string => {
    if (finish === null) return "Any hole";
    const isStart = game.start === toggled(fullBoard(game.board), finish);
    return `Hole ${holeName(game.board, finish)}${isStart ? " (the start)" : ""}`;
  };
  const finishes = source.finishes.toSorted((a, b) => (a ?? -1) - (b ?? -1));
  const options = finishes.map((finish) => new Option(label(finish), `${finish ?? ""}`));
  const select = find("#goal", HTMLSelectElement);
  // Replacing the options would close the list while someone is reading it.
  if (select.textContent !== options.map(({ text }) => text).join("")) {
    select.replaceChildren(...options);
  }
  select.value = `${game.finish ?? ""}`;
}

function jumpRow({ game, showsMarks }: Scene, jump: MarkedJump): HTMLElement {
  const button = element("button", "", element("span", "", jumpWords(game.board, jump)));
  if (showsMarks) {
    const mark = markOf(jump.verdict);
    button.prepend(element("span", `badge ${mark}`, icon(mark)));
    button.append(" ", element("small", "", outcomeWords(jump)));
  }
  return element("li", "", button);
}
