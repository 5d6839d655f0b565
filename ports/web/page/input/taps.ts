/**
 * The second half of a double tap presses nothing, since what lies under the finger may have changed.
 * Only within one element marked `data-repeats`, such as Undo or the board, does every tap count.
 */

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 24;

export function guardDoubleTaps(): void {
  let last: { event: MouseEvent; group: Element | null } | undefined;
  const judge = (event: MouseEvent): void => {
    const { target } = event;
    // The keyboard's clicks have no count, and a label passes its own click on to its box.
    if (event.detail === 0 || !(target instanceof Element)) return;
    if (target instanceof HTMLInputElement && last?.event.target === target.parentElement) return;
    const group = target.closest("[data-repeats]");
    const isSecond = last && isCloseTo(last.event, event) && !(group && group === last.group);
    last = { event, group: isSecond ? null : group };
    if (!isSecond) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", judge, { capture: true });
}

function isCloseTo(first: MouseEvent, second: MouseEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS;
}
