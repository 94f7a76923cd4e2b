import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";
import type { FontPack, IconPack } from "../src/library/packs.ts";

const read = (path: string): Buffer => readFileSync(new URL(`../node_modules/${path}`, import.meta.url));

/** Each font's name and what it suits, and the style that it has for each key of a `font` item. */
const FONTS: { name: string; about: string; styles: Record<string, string> }[] = [
  { name: "Bangers", about: "Loud, like a comic", styles: { file: "400Regular" } },
  { name: "Lilita One", about: "Round and friendly", styles: { file: "400Regular" } },
  { name: "Cinzel", about: "Carved in stone", styles: { file: "400Regular", bold: "700Bold" } },
  { name: "Patrick Hand", about: "Neat handwriting", styles: { file: "400Regular" } },
];

function fonts(): FontPack {
  return FONTS.map(({ name, about, styles }) => {
    const folder = `@expo-google-fonts/${name.toLowerCase().replace(" ", "-")}`;
    const files = Object.entries(styles).map(([key, style]) => {
      const path = `${name.replace(" ", "")}_${style}.ttf`;
      return { key, path, base64: read(`${folder}/${style}/${path}`).toString("base64") };
    });
    return { name, about, files, license: String(read(`${folder}/LICENSE_FONT`)) };
  });
}

function icons(): IconPack {
  type Drawing = { body: string; width?: number; height?: number };
  const set = JSON.parse(String(read("@iconify-json/game-icons/icons.json"))) as Required<Drawing> & {
    icons: Record<string, Drawing>;
  };
  return Object.entries(set.icons).map(([name, { body, width = set.width, height = set.height }]) => ({
    name,
    viewBox: `0 0 ${width} ${height}`,
    body,
  }));
}

const PACKS = { icons, fonts };

/**
 * Ships the library of icons and that of fonts as one gzipped file each, and names each in a <meta> tag.
 * The page fetches one only when it is asked for (src/library/packs.ts).
 */
export function library(): Plugin {
  const names = Object.keys(PACKS) as (keyof typeof PACKS)[];
  const pack = (name: keyof typeof PACKS): Buffer => gzipSync(JSON.stringify(PACKS[name]()));
  return {
    name: "deckpress-library",
    configureServer(server) {
      for (const name of names) server.middlewares.use(`/${name}.pack`, (_, response) => response.end(pack(name)));
    },
    buildEnd(error) {
      if (error || this.environment.mode !== "build") return;
      for (const name of names) this.emitFile({ type: "asset", name: `${name}.pack`, source: pack(name) });
    },
    transformIndexHtml: (_html, { bundle }) =>
      names.map((name) => {
        const built = Object.keys(bundle ?? {}).find((path) => path.endsWith(".pack") && path.includes(`/${name}-`));
        const attrs = { name: `deckpress-${name}`, content: `./${built ?? `${name}.pack`}` };
        return { tag: "meta", attrs, injectTo: "head" };
      }),
  };
}
