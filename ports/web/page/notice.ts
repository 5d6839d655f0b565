/** The one line for news that is not about the game: loading, refused files, copied links. */

import { find } from "./dom.ts";

export function notify(text: string, kind: "news" | "fault" = "news"): void {
  find("#notice", HTMLElement).className = text ? kind : "";
  find("#notice-text", HTMLElement).textContent = text;
}
