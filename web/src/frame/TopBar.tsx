import { Download, History, House, Info, Redo2, ShieldCheck, Undo2 } from "lucide-react";
import type { ReactElement } from "react";
import { AboutDialog } from "../about/AboutDialog";
import icon from "../icon.svg";
import { href, navigate, report, useActions } from "../project";
import { useSelector, useSession } from "../project/context";
import { HistoryDialog } from "../screens/history/HistoryDialog";
import { IconButton, Menu, TextInput } from "../ui";
import { ago } from "../time";
import { useDialog } from "./useDialog";
import { ProblemsButton } from "./ProblemsButton";
import { SavedButton, SavingDialog } from "./Saving";

export function TopBar(): ReactElement {
  const session = useSession();
  const { store, autosave } = session;
  const name = useSelector(autosave, (state) => state.record.name);
  const downloaded = useSelector(autosave, (state) => state.record.downloaded);
  const canUndo = useSelector(store, (state) => state.canUndo);
  const canRedo = useSelector(store, (state) => state.canRedo);
  const { undo, redo } = useActions();
  const [dialog, setDialog] = useDialog<"saving" | "history" | "about">();
  const close = (): void => setDialog(null);

  return (
    <header className="frame-bar">
      <a className="frame-home" href={href({ project: null })} title="All projects">
        <img src={icon} alt="All projects" width={42} height={42} />
      </a>
      <TextInput
        className="frame-name"
        aria-label="Project name"
        data-own-undo
        maxLength={80}
        value={name}
        onChange={(typed) => typed.trim() && autosave.update({ name: typed.trim() })}
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
      />
      <SavedButton onClick={() => setDialog("saving")} />
      <span className="frame-gap" />
      <IconButton icon={Undo2} label="Undo" aria-disabled={!canUndo} onClick={undo} />
      <IconButton icon={Redo2} label="Redo" aria-disabled={!canRedo} onClick={redo} />
      <ProblemsButton />
      <Menu
        label="Project menu"
        items={[
          {
            label: "Download a copy",
            hint: downloaded === null ? "A zip to keep, or to give to a friend" : `You last did so ${ago(downloaded)}`,
            icon: Download,
            onSelect: () => session.download().catch(report),
          },
          { label: "Earlier versions", icon: History, onSelect: () => setDialog("history") },
          { label: "Where it is saved", icon: ShieldCheck, onSelect: () => setDialog("saving") },
          { label: "All projects", icon: House, onSelect: () => navigate({ project: null }) },
          { label: "About deckpress", icon: Info, onSelect: () => setDialog("about") },
        ]}
      />
      {dialog === "saving" && <SavingDialog onClose={close} />}
      {dialog === "history" && <HistoryDialog onClose={close} />}
      {dialog === "about" && <AboutDialog onClose={close} />}
    </header>
  );
}
