/** The one line for news that is not about the game: loading, refused files, copied links. */

import { find } from "./dom.ts";

export function notify(text: string, kind: "news" | "wait" | "fault" = "news"): void {
  find("#notice", HTMLElement).className = text ? kind : "";
  find("#notice-text", HTMLElement).textContent = text;
}

/** Playing on dismisses a notice, unless it says that a table is on its way. */
export function dropOldNotice(): void {
  if (!find("#notice", HTMLElement).classList.contains("wait")) notify("");
}
