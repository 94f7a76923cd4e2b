// The design system. Importing it also brings the fonts and the page's base styles.
import "@fontsource-variable/fredoka/index.css";
import "@fontsource-variable/nunito/index.css";
import "./tokens.css";
import "./base.css";

export { Button, IconButton } from "./Button";
export { CardsIcon } from "./CardsIcon";
export { ColorPicker } from "./ColorPicker";
export { Dialog } from "./Dialog";
export { Disclosure } from "./Disclosure";
export { Menu, type MenuItem } from "./Menu";
export { Prose } from "./Prose";
export { Segmented } from "./Segmented";
export { Stepper } from "./Stepper";
export { Toasts } from "./Toasts";
export { classes } from "./classes";
export { Badge, EmptyState, Notice, Progress, Spinner, type Tone } from "./feedback";
export { Labelled, type Labelling, type Option, SearchInput, Select, Switch, TextArea, TextInput } from "./inputs";
export { toast } from "./toast";
export { useDragArea } from "./useDragArea";
export { type Save, useDraft } from "./useDraft";
export { capitalize, count } from "./words";
