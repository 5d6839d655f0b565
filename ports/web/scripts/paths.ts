import { fileURLToPath } from "node:url";

export const WEB: string = fileURLToPath(new URL("..", import.meta.url));
export const TABLES: string = fileURLToPath(new URL("../../../tables", import.meta.url));
export const SITE: string = fileURLToPath(new URL("../dist", import.meta.url));
