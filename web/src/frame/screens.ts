import { FileText, Printer, type LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import type { ProjectView } from "../../generated/types";
import type { Screen } from "../project";
import { PrintScreen } from "../screens/print/PrintScreen";
import { TextScreen } from "../screens/text/TextScreen";

export interface ScreenEntry {
  label: string;
  icon: LucideIcon;
  component: ComponentType;
  /** Whether this project has a use for the screen. Without it, every project has. */
  offered?: (view: ProjectView) => boolean;
}

/** The screens of a project, in the order of their tabs. */
export const screens: Partial<Record<Screen, ScreenEntry>> = {
  text: { label: "Text", icon: FileText, component: TextScreen },
  print: { label: "Print", icon: Printer, component: PrintScreen },
};
