// What several screens share and, unlike the design system in ../ui, knows about the open project.
export { CardFace } from "./CardFace";
export { Fields, Form, OtherProblems } from "./Form";
export { NameInput, Refusal } from "./NameInput";
export { Problem, Problems } from "./Problem";
export { VirtualGrid } from "./VirtualGrid";
export { type ControlProps, FieldControl, lines } from "./controls";
export { useProblems, useRefusal, useRemove, useTypedEdit } from "./hooks";
export { searchCards } from "./search";
