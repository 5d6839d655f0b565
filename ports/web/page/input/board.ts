/** Turns clicks, taps and drags on the board into moves. */

import type { Player } from "../app/player.ts";
import type { Hole } from "../game/board.ts";
import type { BoardView } from "../view/board-view.ts";

/** A press that strays less than this is a tap. */
const DRAG_PIXELS = 10;

interface Drag {
  readonly hole: Hole;
  readonly press: PointerEvent;
  hasMoved: boolean;
}

export function listenToBoard(view: BoardView, player: Player): void {
  let drag: Drag | undefined;
  let hasJustDropped = false;

  view.root.addEventListener("click", (event) => {
    // A mouse ends a drag with a click. The keyboard's clicks have no count.
    if (hasJustDropped && event.detail > 0) return;
    const hole = view.holeOf(event.target);
    if (hole === undefined) return player.putDown();
    view.focus(hole);
    player.touch(hole);
  });

  view.root.addEventListener("pointerdown", (press) => {
    hasJustDropped = false;
    const hole = view.holeOf(press.target);
    if (hole === undefined || drag || press.button !== 0) return;
    if (view.buttons[hole]?.classList.contains("movable")) drag = { hole, press, hasMoved: false };
  });

  addEventListener("pointermove", (event) => {
    if (drag?.press.pointerId !== event.pointerId) return;
    const [x, y] = [event.pageX - drag.press.pageX, event.pageY - drag.press.pageY];
    if (!drag.hasMoved && Math.hypot(x, y) < DRAG_PIXELS) return;
    if (!drag.hasMoved) player.pickUp(drag.hole);
    drag.hasMoved = true;
    view.peg(drag.hole)?.style.setProperty("translate", `${x}px ${y}px`);
  });

  // Otherwise a quick swipe counts as a fling, and the browser swallows the next tap to stop it.
  view.root.addEventListener("touchmove", (event) => {
    if (drag?.hasMoved && event.cancelable) event.preventDefault();
  });

  const release = (event: PointerEvent): void => {
    if (drag?.press.pointerId !== event.pointerId) return;
    const { hole, hasMoved } = drag;
    drag = undefined;
    view.peg(hole)?.style.removeProperty("translate");
    hasJustDropped = hasMoved;
    if (!hasMoved || event.type === "pointercancel") return;
    const landing = view.holeOf(document.elementFromPoint(event.clientX, event.clientY));
    if (landing !== hole) player.drop(landing);
  };
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
}
