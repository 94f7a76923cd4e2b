// Lint rules for the preview's page and for the scripts that drive it.

import js from "@eslint/js";
import globals from "globals";

const HTML_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...HTML_SINKS.map((property) => ({ property, message: "A card's text stays text." }))],
    },
  },
  { files: [".ci/**"], languageOptions: { globals: globals.node } },
];
