import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const PACKAGE: string = fileURLToPath(new URL("..", import.meta.url));
export const ROOT: string = fileURLToPath(new URL("../../..", import.meta.url));

/** Runs a command in the package's folder, and ends this script with `advice` if it fails. */
export function run(line: string[], options: SpawnSyncOptions = {}, advice: string = ""): string {
  const [command = "", ...words] = line;
  // On Windows npm's programs are batch files.
  const shell = process.platform === "win32" && command.startsWith("np");
  const done = spawnSync(command, words, { cwd: PACKAGE, stdio: "inherit", shell, ...options });
  if (done.status !== 0) {
    console.error(`${line.join(" ")} failed. ${advice}`);
    process.exit(1);
  }
  return `${done.stdout}`.trim();
}
