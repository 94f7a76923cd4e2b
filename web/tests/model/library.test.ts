import { expect, test } from "vitest";
import { ownFonts } from "../../src/library/assets";
import { searchIcons } from "../../src/library/search";

test("font files are sorted into fonts by their names", () => {
  const paths = [
    "PatrickHand-Regular.ttf",
    "PatrickHand-BoldItalic.ttf",
    "PatrickHand-SemiBold.ttf",
    "Nunito[wght].ttf",
    "Nunito-Italic-VariableFont_wght.ttf",
    "lora-v35-latin-700.woff2",
  ];
  const fonts = ownFonts(paths.map((path) => ({ path, bytes: new Uint8Array() })));
  expect(fonts.map(({ name, files }) => [name, ...Object.keys(files).sort()])).toEqual([
    ["Patrick Hand", "bold-italic", "file"],
    ["Patrick Hand Semibold", "file"],
    ["Nunito", "file", "italic"],
    ["lora", "bold", "file"],
  ]);
});

test("a search puts whole words first, in any letter case and number", () => {
  const icons = ["catapult", "white-cat", "cat", "dog", "cat-glasses"].map((name) => ({ name }));
  const found = (query: string) => searchIcons(icons, query).map(({ name }) => name);
  expect(found("Cats")).toEqual(["cat", "white-cat", "cat-glasses", "catapult"]);
  expect(found(" glass, cat")).toEqual(["cat-glasses"]);
});
