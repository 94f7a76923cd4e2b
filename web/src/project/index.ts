export { report, useActions, useCall, useFiles, useStarters, useView, type Actions, type Answer } from "./hooks";
export { href, navigate, useRoute, type Route, type Screen } from "./route";
export type { ChangeOptions } from "./store";
export { useFace, type Face } from "./useFace";
export { useSide } from "./useSide";
