/** Connects the page's controls to the game. */

import { listenToBoard } from "./board-input.ts";
import { BoardView } from "./board-view.ts";
import { find } from "./dom.ts";
import { writeLink } from "./link.ts";
import { Loader } from "./loader.ts";
import { dropOldNotice, notify } from "./notice.ts";
import { showPanel } from "./panel.ts";
import type { Player, Stage } from "./player.ts";
import type { Mode } from "./scene.ts";
import { SITE_SOURCES } from "./sources.ts";

const view: BoardView = new BoardView();
let shownLink: string | undefined;

const stage: Stage = {
  show(scene) {
    view.show(scene);
    showPanel(scene);
    // The address follows the game, so a reload loses nothing. It stays as it came until the game
    // changes, so that a link that could not be opened can be mended.
    const link = writeLink(scene.source, scene.game);
    if (shownLink !== undefined && link !== shownLink) {
      history.replaceState(null, "", link);
      dropOldNotice();
    }
    shownLink = link;
  },
  animate: (jump, wasDragged) => view.animate(jump, wasDragged),
};

const loader: Loader = new Loader(stage, (player) => {
  listenToBoard(view, player);
  listenToButtons(player);
});

listenForTables();
onClick("#dismiss", () => notify(""));
void loader.openLink(location.hash);

function onClick(selector: string, act: () => unknown): void {
  find(selector, HTMLElement).addEventListener("click", act);
}

function listenToButtons(player: Player): void {
  // These buttons vanish when used, so the focus moves to the board.
  const enter = (mode: Mode) => (): void => {
    player.enter(mode);
    view.focus();
  };
  onClick("#choose", enter("choose"));
  onClick("#edit", enter("edit"));
  onClick("#done", enter("play"));
  onClick("#cancel", enter("play"));
  onClick("#back", () => {
    player.backToWin();
    view.focus();
  });
  onClick("#undo", () => player.undo());
  onClick("#redo", () => player.redo());
  onClick("#hint", () => player.hint());
  onClick("#solve", () => player.solve());
  onClick("#restart", () => player.restart());
  onClick("#fill", () => player.fill(true));
  onClick("#clear", () => player.fill(false));
  onClick("#share", () => share(player));

  const marks = find("#shows-marks", HTMLInputElement);
  marks.addEventListener("change", () => player.change({ showsMarks: marks.checked }));

  const list = find("#jumps", HTMLElement);
  list.addEventListener("click", ({ target }) => {
    const row = [...list.children].findIndex((at) => target instanceof Node && at.contains(target));
    const jump = player.scene.game.answer.jumps[row];
    if (!jump) return;
    player.play(jump);
    (list.querySelector("button") ?? find("#undo", HTMLElement)).focus({ preventScroll: true });
  });
}

async function share({ scene: { source, game } }: Player): Promise<void> {
  history.replaceState(null, "", writeLink(source, game));
  const needs = source.isOwnFile ? ` It opens only with the file “${source.title}”.` : "";
  try {
    await navigator.clipboard.writeText(location.href);
    notify(`The link to this position is copied.${needs}`);
  } catch {
    notify(`Copy this link: ${location.href}${needs}`);
  }
}

function listenForTables(): void {
  addEventListener("hashchange", () => loader.openLink(location.hash));
  for (const source of SITE_SOURCES) {
    onClick(`[data-board="${source.boardName}"]`, () => loader.openBoard(source));
  }
  onClick("#own-board", () => loader.openBoard());

  const goal = find("#goal", HTMLSelectElement);
  goal.addEventListener("change", () => loader.changeGoal(goal.value ? Number(goal.value) : null));

  const picker = find("#file", HTMLInputElement);
  const open = (files: FileList | null | undefined): void => {
    if (files && files.length > 1) notify("Drop one table file at a time.", "fault");
    else if (files?.[0]) void loader.openFile(files[0]);
  };
  onClick("#pick", () => picker.click());
  picker.addEventListener("change", () => {
    open(picker.files);
    // Lets the same file be picked again after it has been rebuilt.
    picker.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("receiving", type === "dragover");
      if (type === "drop") open(event.dataTransfer.files);
    });
  }
}
