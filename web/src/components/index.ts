// What several screens share and, unlike the design system in ../ui, knows about the open project.
export { BackButton } from "./BackButton";
export { CardFace } from "./CardFace";
export { CardSlot } from "./CardSlot";
export { CardFilter, type Filter, NO_FILTER, useArranged, useFiltered } from "./CardFilter";
export { CAPTION, CardTile, ProblemMark } from "./CardTile";
export { Following } from "./Following";
export { Fields, Form, OtherProblems } from "./Form";
export { NameInput, Refusal } from "./NameInput";
export { Problem, Problems } from "./Problem";
export { Section } from "./Section";
export { SideSwitch } from "./SideSwitch";
export { KindChoice } from "./KindChoice";
export { VirtualGrid } from "./VirtualGrid";
export { Waiting } from "./Waiting";
export { type ControlProps, FieldControl, lines, splitCost } from "./controls";
export { useProblems, useRefusal, useRemove, useTypedEdit } from "./hooks";
