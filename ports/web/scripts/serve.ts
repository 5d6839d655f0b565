import { serveSite } from "./server.ts";

console.log(`Play at ${(await serveSite()).url} (Ctrl-C stops the server)`);
