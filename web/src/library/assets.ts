/** Turns a pick from a library, or the user's own files, into what the edit `addAsset` takes. */
import type { Asset, File as ProjectFile } from "../../generated/types";
import { ICON_LICENSE } from "./license";
import type { FontPack, IconPack } from "./packs";

const textFile = (path: string, text: string): ProjectFile => ({ path, bytes: new TextEncoder().encode(text) });

/** An icon's file. It holds its own credit, which so goes wherever the file goes. */
export function iconSvg({ name, viewBox, body }: IconPack[number]): string {
  const credit = `"${name}" from https://game-icons.net, whose page names its artist. CC BY 3.0: https://creativecommons.org/licenses/by/3.0/`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${viewBox}">\n<desc>${credit}</desc>\n${body}\n</svg>\n`;
}

export function libraryIcon(icon: IconPack[number]): Asset {
  const files = { file: textFile(`${icon.name}.svg`, iconSvg(icon)) };
  return { type: "icon", name: icon.name, files, notices: [textFile("game-icons-license.md", ICON_LICENSE)] };
}

export function decoded(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
}

export function libraryFont({ name, files, license }: FontPack[number]): Asset {
  const entries = files.map(({ key, path, base64 }) => [key, { path, bytes: decoded(base64) }] as const);
  return { type: "font", name, files: Object.fromEntries(entries), notices: [textFile(`${name} license.md`, license)] };
}

const stem = (path: string): string => path.replace(/\.\w+$/, "");

export function ownIcon(file: ProjectFile): Asset {
  return { type: "icon", name: stem(file.path), files: { file }, notices: [] };
}

/** Words in a font file's name that are not part of its family's name. */
const STYLE_WORDS = /^(regular|normal|roman|bold|italic|oblique|variable|font|vf|latin|webfont|wght|[47]00|v\d+)$/i;

/** The files as fonts. `Story-Regular.ttf` and `Story-Bold.ttf` are one font, and `Story-Black.ttf` is another. */
export function ownFonts(files: readonly ProjectFile[]): Asset[] {
  const fonts: Asset[] = [];
  for (const file of files) {
    const words = stem(file.path)
      .replace(/\[.*\]|-?VariableFont.*/, "")
      .replace(/(Semi|Demi|Extra|Ultra)Bold/g, "$1bold")
      .split(/[-_ ]+|(?<=[a-z\d])(?=[A-Z])/)
      .filter(Boolean);
    const name = words.filter((word, at) => at === 0 || !STYLE_WORDS.test(word)).join(" ") || "My font";
    const has = (style: RegExp): boolean => words.slice(1).some((word) => style.test(word));
    const styles = [has(/^(bold|700)$/i) && "bold", has(/^(italic|oblique)$/i) && "italic"];
    const key = styles.filter(Boolean).join("-") || "file";
    const font = fonts.find((font) => font.name === name && !font.files[key]);
    if (font) font.files[key] = file;
    else fonts.push({ type: "font", name, files: { [key]: file }, notices: [] });
  }
  // Every font needs a regular file, so one that came alone stands in for it.
  for (const font of fonts) font.files.file ??= Object.values(font.files)[0]!;
  return fonts;
}

export function readFiles(files: readonly File[]): Promise<ProjectFile[]> {
  return Promise.all(files.map(async (file) => ({ path: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })));
}
