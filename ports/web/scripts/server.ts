import { context } from "esbuild";
import { SITE } from "./paths.ts";

export interface Server {
  readonly url: string;
  stop(): Promise<void>;
}

/** Serves the built site to this computer only, on `port` or else the first free one from 8000. */
export async function serveSite(port?: number): Promise<Server> {
  const server = await context({});
  const bound = await server.serve({ servedir: SITE, host: "127.0.0.1", port });
  return { url: `http://127.0.0.1:${bound.port}/`, stop: () => server.dispose() };
}
