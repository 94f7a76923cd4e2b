import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../", import.meta.url));

/** The full path of a program on the PATH. */
export function which(name: string): string {
  return execFileSync("which", [name], { encoding: "utf8" }).trim();
}

/** Runs the command line, which $DECKPRESS names. */
export function deckpress(folder: string, ...args: string[]): string {
  const program = resolve(REPOSITORY, process.env.DECKPRESS ?? "target/debug/deckpress");
  return execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}
