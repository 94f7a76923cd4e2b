import {
  Dices,
  Download,
  FileDown,
  FileText,
  Globe,
  Image,
  type LucideIcon,
  PenTool,
  Store,
  Table,
} from "lucide-react";
import type { ReactElement } from "react";
import { Fields } from "../../components";
import { navigate, useCall, useRoute } from "../../project";
import { useSession } from "../../project/context";
import { download } from "../../storage/download";
import { Button, Dialog, Notice, Prose, toast } from "../../ui";
import type { Run } from "./Job";
import { hasChoices } from "./Options";

const ICONS: Record<string, LucideIcon> = {
  png: Image,
  svg: PenTool,
  vtt: Globe,
  tts: Dices,
  pdf: FileText,
  csv: Table,
  gamecrafter: Store,
  mpc: Store,
};

/** Every export. The choices are kept in the address, so a reload keeps them. */
export function ExportDialog({ run, onClose }: { run: Run; onClose: () => void }): ReactElement {
  const session = useSession();
  const { data: kinds = [], error } = useCall("exports", {});
  const { params } = useRoute();
  const kind = kinds.find(({ id }) => id === params.format) ?? kinds[0];
  const values = Object.fromEntries(kind?.fields.flatMap(({ key }) => (params[key] ? [[key, params[key]]] : [])) ?? []);
  const choose = (key: string, value: string): void =>
    navigate({ params: { ...params, [key]: value } }, { replace: true });

  async function make(id: string): Promise<void> {
    const file = await run("Making your files", "export", { name: session.name, kind: id, values });
    if (!file) return;
    download(file);
    onClose();
    toast(`Look for “${file.path}” in your downloads.`);
  }

  const get = kind && (
    <Button variant="primary" icon={Download} onClick={() => void make(kind.id)}>
      Download
    </Button>
  );
  return (
    <Dialog title="Other formats" onClose={onClose} actions={get}>
      <div className="stack">
        {error && <Notice tone="error">{error}</Notice>}
        <div className="choice-tiles export-kinds" role="radiogroup" aria-label="Format">
          {kinds.map(({ id, label }) => {
            const Icon = ICONS[id] ?? FileDown;
            return (
              <label key={id} className="choice-tile">
                <input type="radio" name="format" checked={id === kind?.id} onChange={() => choose("format", id)} />
                <Icon size={28} aria-hidden />
                {label}
              </label>
            );
          })}
        </div>
        {kind && (
          <>
            <p>
              <Prose text={kind.help} />
            </p>
            <Fields
              key={kind.id}
              fields={kind.fields.filter(hasChoices)}
              values={values}
              onChange={choose}
              more="More options"
            />
          </>
        )}
      </div>
    </Dialog>
  );
}
