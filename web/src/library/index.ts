// The libraries of icons and fonts. A pick is copied into the project, so its cards need nothing more.
export { IconDialog, IconPicture } from "./IconDialog";
export { FontControl, IconControl, WordsControl, inText, wordsControl } from "./controls";
