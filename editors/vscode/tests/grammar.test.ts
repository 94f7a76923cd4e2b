// Tries the grammar with the engine that VS Code uses.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as oniguruma from "vscode-oniguruma";
import * as textmate from "vscode-textmate";

const wasm = readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const path = `${__dirname}/../cards.tmLanguage.json`;
const grammar = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: () => Promise.resolve(textmate.parseRawGrammar(readFileSync(path, "utf8"), path)),
}).loadGrammar("source.cards");

/** The text with each coloured stretch as `<scope|text>`, and whether a string or a value is still open at its end. */
async function coloured(text: string): Promise<{ marked: string; isOpen: boolean }> {
  const loaded = await grammar;
  assert(loaded);
  let state = textmate.INITIAL;
  const lines = text.split("\n").map((line) => {
    const { tokens, ruleStack } = loaded.tokenizeLine(line, state);
    state = ruleStack;
    const marks = tokens.map(({ startIndex, endIndex, scopes }) => {
      const scope = scopes.slice(1).at(-1)?.split(".")[0];
      return scope ? `<${scope}|${line.slice(startIndex, endIndex)}>` : line.slice(startIndex, endIndex);
    });
    let marked = marks.join("");
    for (let before = ""; before !== marked;)
      [before, marked] = [marked, marked.replace(/<(\w+)\|([^>]*)><\1\|/, "<$1|$2")];
    return marked;
  });
  return { marked: lines.join("\n"), isOpen: state.depth > 1 };
}

const EXAMPLES = [
  '<keyword|game><entity| pond life ><comment|// "not" a: string>',
  '<storage|use> <string|"http://a.csv">',
  '<storage|SUPER legend> <string|"Crème"> { <support|hearts>: <constant|14>, <support|art-zoom>: <constant|150%> }',
  "<support|defense>: <constant|2>, <storage|automatic ability> <string|“Hum”> { <support|uses>: <constant|1> }",
  "<support|effect>: deal <constant|1> damage to attacker",
  '<support|text> <entity|(es)>: <string|"Gana 1 ><constant|:heart:><string| a las 10:30:00, ><constant|\\"><string|ya">',
  '<support|art>: <string|"art\\owl.png">, <support|cost>: <string|"><variable|{2}{R}><string|">',
  '<storage|deck> <string|"Mine"> { <constant|3> <keyword|x> <string|"Pea">, <string|"Bean"> }',
  '<storage|rule> <string|"dear"> <keyword|on> <entity|cards, decks >{',
  "<support|if>: <support|count>(cards <keyword|where> max-or-min <keyword|=> <constant|2>) <keyword|or> notable",
  "<storage|box> { <support|at>: <constant|4.5mm>, <constant|2mm>  <support|fill>: <constant|#c0392b> }",
  "<support|hearts>: <variable|{size * 2}>, <support|rare>: <constant|yes> }",
  '<support|flavor>: <string|""">\n<string|  a: "b" // c>\n<string|""">',
  '<support|help>: (<keyword|if> rare\n  <keyword|then> <string|"a"> <keyword|else> <string|"b">)',
  '<support|flavor>: <string|"never closed>\n<support|hearts>: (<constant|4>\n<support|attack>: <constant|1>',
];

for (const example of EXAMPLES) {
  const text = example.replace(/<\w+\|([^>]*)>/g, "$1");
  void test(text, async () => assert.deepEqual(await coloured(text), { marked: example, isOpen: false }));
}

void test("no colour runs on past the end of a sample or a built-in game", async () => {
  const files = ["cards", "templates"].flatMap((name) => {
    const folder = `${__dirname}/../../../${name}`;
    return readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => `${folder}/${file}`);
  });
  const cards = files.filter((file) => file.endsWith(".cards"));
  assert(cards.length > 20);
  for (const file of cards) assert(!(await coloured(readFileSync(file, "utf8"))).isOpen, file);
});
