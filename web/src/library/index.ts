// The libraries of icons and fonts. A pick is copied into the project, so its cards need nothing more.
export { FontControl, IconControl, WordsControl, wordsControl } from "./controls";
