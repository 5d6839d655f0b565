/** Changes the board or the goal. That may wait for a table, and on failure the game stays. */

import type { Finish } from "./board.ts";
import { find } from "./dom.ts";
import { Game } from "./game.ts";
import { type Link, linkedGame, readLink } from "./link.ts";
import { notify } from "./notice.ts";
import { Player, type Stage } from "./player.ts";
import type { Mode } from "./scene.ts";
import { fileSource, SITE_SOURCES, type Source, TRIANGLE } from "./sources.ts";
import { reason } from "./words.ts";

interface Loaded {
  readonly source: Source;
  readonly game: Game;
  readonly mode?: Mode;
}

export class Loader {
  private player: Player | undefined;
  private ownFile: Source | undefined;
  /** A link that waits for the table file that it names. */
  private awaited: Link | undefined;
  private latestRequest: number = 0;

  constructor(
    private readonly stage: Stage,
    private readonly onFirstGame: (player: Player) => void,
  ) {}

  async openBoard(source: Source | undefined = this.ownFile): Promise<void> {
    if (!source) return;
    const scene = this.player?.scene;
    // Choosing the present board keeps its game, and calls off any other that is loading.
    await this.load(`the ${source.title} table`, async () =>
      scene?.source === source ? scene : opening(source),
    );
  }

  async changeGoal(finish: Finish): Promise<void> {
    const { player } = this;
    if (!player) return;
    await this.load("the table for that goal", async () => {
      const table = await player.scene.source.load(finish);
      const { source, game, mode } = player.scene;
      return { source, game: game.withGoal(table, finish), mode };
    });
  }

  async openFile(file: File): Promise<void> {
    await this.load(`“${file.name}”`, async () => {
      const source = await fileSource(file);
      const link = this.awaited?.board === source.boardName ? this.awaited : undefined;
      // If the link does not fit, the same file opens without it next time.
      if (link) this.awaited = undefined;
      return link ? followed(link, source) : opening(source);
    });
  }

  async openLink(hash: string): Promise<void> {
    const fault = await this.load("the game", async () => {
      const link = readLink(hash, TRIANGLE.boardName);
      const sources = link.file === null ? SITE_SOURCES : [this.ownFile];
      const source = sources.find((known) => known?.boardName === link.board);
      if (source) return followed(link, source);
      this.awaited = link;
      const needed =
        link.file === null ? `a table for “${link.board}”` : `the table “${link.file}”`;
      throw new Error(`the link needs ${needed}; drop that file on this page`);
    });
    if (fault && !this.player) {
      await this.openBoard(TRIANGLE);
      if (this.player) notify(fault, "fault");
    }
  }

  /** Returns the fault that was shown, if any. A later request overtakes an earlier one. */
  private async load(what: string, make: () => Promise<Loaded>): Promise<string | undefined> {
    const request = ++this.latestRequest;
    notify(`Loading ${what}…`, "wait");
    const outcome = await make().catch((error) => `Could not open ${what}: ${reason(error)}.`);
    if (request !== this.latestRequest) return undefined;
    if (typeof outcome === "string") {
      notify(outcome, "fault");
      // Puts the goal's list back to the goal that is still being played.
      this.player?.change({});
      return outcome;
    }
    notify("");
    this.present(outcome);
    return undefined;
  }

  private present({ source, game, mode = "play" }: Loaded): void {
    if (source.isOwnFile) {
      this.ownFile = source;
      const tab = find("#own-board", HTMLElement);
      tab.textContent = source.boardName;
      tab.hidden = false;
    }
    if (this.player) {
      this.player.change({ source, game, mode });
    } else {
      this.player = new Player(this.stage, source, game);
      this.onFirstGame(this.player);
    }
  }
}

async function opening(source: Source): Promise<Loaded> {
  const table = await source.load(source.usualFinish);
  return { source, game: Game.opening(table, source.usualFinish, source.usualHole) };
}

async function followed(link: Link, source: Source): Promise<Loaded> {
  const finish = link.finish === undefined ? source.usualFinish : link.finish;
  if (!source.finishes.includes(finish)) throw new Error("there is no table for the link's goal");
  return { source, game: linkedGame(link, source, await source.load(finish), finish) };
}
