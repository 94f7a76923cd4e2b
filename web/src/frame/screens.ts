import {
  Dices,
  FileSpreadsheet,
  FileText,
  Gamepad2,
  Layers,
  type LucideIcon,
  Palette,
  PartyPopper,
  Printer,
} from "lucide-react";
import type { ComponentType } from "react";
import type { ProjectView } from "../../generated/types";
import type { Screen } from "../project";
import { CardsScreen } from "../screens/cards/CardsScreen";
import { DecksScreen } from "../screens/decks/DecksScreen";
import { GameScreen } from "../screens/game/GameScreen";
import { ImportScreen, spreadsheetsOf } from "../screens/import/ImportScreen";
import { LookScreen } from "../screens/look/LookScreen";
import { NightScreen } from "../screens/night/NightScreen";
import { PlayScreen } from "../screens/play/PlayScreen";
import { PrintScreen } from "../screens/print/PrintScreen";
import { TextScreen } from "../screens/text/TextScreen";
import { CardsIcon } from "../ui";

export interface ScreenEntry {
  label: string;
  /** For the tab, if the label is more than one short word. A phone has room for nine of those. */
  tab?: string;
  icon: LucideIcon;
  component: ComponentType;
  /** Whether this project has a use for the screen. Without it, every project has. */
  offered?: (view: ProjectView) => boolean;
}

/** The screens of a project, in the order of their tabs. */
export const screens: Partial<Record<Screen, ScreenEntry>> = {
  cards: { label: "Cards", icon: CardsIcon, component: CardsScreen },
  decks: { label: "Decks", icon: Layers, component: DecksScreen },
  play: { label: "Play", icon: Gamepad2, component: PlayScreen, offered: (view) => view.game.playable },
  night: { label: "Game night", tab: "Night", icon: PartyPopper, component: NightScreen },
  look: { label: "Look", icon: Palette, component: LookScreen },
  game: { label: "Game", icon: Dices, component: GameScreen },
  import: {
    label: "Import",
    icon: FileSpreadsheet,
    component: ImportScreen,
    offered: (view) => spreadsheetsOf(view).length > 0,
  },
  text: { label: "Text", icon: FileText, component: TextScreen },
  print: { label: "Print", icon: Printer, component: PrintScreen },
};
