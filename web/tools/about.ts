import { readdirSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { ICON_LICENSE } from "../src/library/license.ts";

const ID = "virtual:about";
const WEB = new URL("../", import.meta.url);

const read = (path: string): string => readFileSync(new URL(path, WEB), "utf8");

/** Gives the About box the version, and the licence of everything that is in the app. */
export function about(): Plugin {
  return {
    name: "deckpress-about",
    resolveId: (id) => (id === ID ? `\0${ID}` : null),
    load(id) {
      if (id !== `\0${ID}`) return null;
      const version = /^version = "(.+)"/m.exec(read("../Cargo.toml"))?.[1];
      const notices = [
        { title: "deckpress", text: read("../LICENSE") },
        { title: "Fonts and emoji on the cards", text: read("../FONTS.md") },
        { title: "Libraries that make the cards", text: read("generated/licenses.txt") },
        { title: "Libraries, icons and fonts of this page", text: packageNotices() },
      ];
      return `export const version = ${JSON.stringify(version)}, notices = ${JSON.stringify(notices)};`;
    },
  };
}

/** The licence files of all npm packages other than tools. Packages with the same text share it. */
function packageNotices(): string {
  const { packages } = JSON.parse(read("package-lock.json")) as { packages: Record<string, { dev?: boolean }> };
  const users = new Map<string, string[]>();
  for (const [folder, { dev }] of Object.entries(packages)) {
    if (!folder || dev) continue;
    const name = folder.replace(/.*node_modules\//, "");
    for (const text of licenses(folder)) users.set(text, [...(users.get(text) ?? []), name]);
  }
  return [...users].map(([text, names]) => `== ${names.join(", ")}\n\n${text}`).join("\n\n\n");
}

function licenses(folder: string): string[] {
  // This package names its licence, but has no file of it.
  if (folder.endsWith("/game-icons")) return [ICON_LICENSE];
  const files = readdirSync(new URL(folder, WEB)).filter((name) => /^licen[cs]e/i.test(name));
  if (files.length === 0) throw new Error(`${folder} has no licence file`);
  return files.map((file) => read(`${folder}/${file}`).trim());
}
