import { History } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import type { CardView } from "../../../generated/types";
import { CoreClient } from "../../core/client";
import { diff } from "../../core/files";
import type { Files } from "../../core/protocol";
import { report, useFace } from "../../project";
import { FacesContext, useSelector, useSession } from "../../project/context";
import { FaceCache } from "../../project/faces";
import type { Version } from "../../storage/database";
import { storageProblem } from "../../storage/library";
import { ago, dateAndTime } from "../../time";
import { Badge, Button, capitalize, count, Dialog, EmptyState, Notice, Spinner, toast } from "../../ui";
import "./history.css";

/** How many of a version's cards are shown. */
const SHOWN = 24;

/** A version's files, and its cards as a worker of its own reads them. */
interface Preview {
  version: Version;
  files?: Files;
  cards?: CardView[];
  faces?: FaceCache;
  problem?: string;
}

export function HistoryDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { store, autosave } = useSession();
  const versions = useSelector(autosave, (state) => state.record.versions).toReversed();
  const [chosen, setChosen] = useState(versions[0]);
  const preview = usePreview(chosen);

  async function bringBack(files: Files, time: number): Promise<void> {
    await autosave.checkpoint();
    await store.write(diff(store.state.files, files));
    onClose();
    toast(`Brought back the version of ${dateAndTime(time)}.`, { action: { label: "Undo", run: () => store.undo() } });
  }

  if (!chosen) {
    return (
      <Dialog title="Earlier versions" onClose={onClose}>
        <EmptyState icon={History} title="None yet">
          As you work, deckpress keeps a version every few minutes, and before you delete anything.
        </EmptyState>
      </Dialog>
    );
  }
  const restore = (
    <Button
      variant="primary"
      icon={History}
      disabled={!preview?.files}
      onClick={() => void bringBack(preview!.files!, chosen.time).catch(report)}
    >
      Bring this version back
    </Button>
  );
  return (
    <Dialog title="Earlier versions" size="large" className="history" onClose={onClose} actions={restore}>
      <div role="radiogroup" aria-label="Versions" className="history-list">
        {versions.map((version) => (
          <label key={version.revision}>
            <input
              type="radio"
              name="version"
              checked={version.revision === chosen.revision}
              onChange={() => setChosen(version)}
            />
            <strong>{version.revision === 1 ? "As it began" : capitalize(ago(version.time))}</strong>
            <span className="muted">{dateAndTime(version.time)}</span>
          </label>
        ))}
      </div>
      <section className="history-cards stack" aria-label="Cards in this version" tabIndex={0}>
        {preview?.problem && <Notice tone="warning">{preview.problem}</Notice>}
        {!preview?.problem && !preview?.cards && <Spinner label="Reading this version" />}
        {preview?.cards && preview.faces && (
          <FacesContext value={preview.faces}>
            <Cards cards={preview.cards} />
          </FacesContext>
        )}
      </section>
    </Dialog>
  );
}

function usePreview(version: Version | undefined): Preview | null {
  const { library, autosave, connect } = useSession();
  const [preview, setPreview] = useState<Preview | null>(null);
  useEffect(() => {
    if (!version) return;
    let files: Files = new Map();
    let wanted = true;
    const core = new CoreClient(connect, () => files);
    const faces = new FaceCache(core);
    const show = (parts: Omit<Preview, "version">): void => void (wanted && setPreview({ version, ...parts }));
    library.loadVersion(autosave.state, version.revision).then(
      async (found) => {
        if (!found || !wanted) return show({ problem: "This version is no longer kept." });
        show({ files: (files = found) });
        await core.call("view", {}).then(
          ({ cards }) => show({ files, cards, faces }),
          () => show({ files, problem: "The cards of this version cannot be shown." }),
        );
      },
      (error) => show({ problem: storageProblem(error) }),
    );
    return () => {
      wanted = false;
      core.stop();
      faces.clear();
    };
  }, [library, autosave, connect, version]);
  return preview?.version === version ? preview : null;
}

/** A version's cards. Those that differ from today's come first, since they are what the user is looking for. */
function Cards({ cards }: { cards: CardView[] }): ReactElement {
  const now = useSelector(useSession().store, (state) => state.view?.cards) ?? [];
  const [faces, names] = [new Set(now.map((card) => card.front)), new Set(now.map((card) => card.name))];
  const differs = (card: CardView): boolean => !faces.has(card.front);
  const sorted = cards.toSorted((a, b) => Number(differs(b)) - Number(differs(a)));
  return (
    <>
      <p className="muted">
        This version has {count(cards.length, "card")}, and you have {now.length} now. If you bring it back, today's is
        kept too.
      </p>
      <ul>
        {sorted.slice(0, SHOWN).map((card) => (
          <li key={card.id}>
            <Thumbnail card={card} />
            {differs(card) && <Badge>{names.has(card.name) ? "Changed since" : "Gone now"}</Badge>}
          </li>
        ))}
      </ul>
      {cards.length > SHOWN && <p className="muted">And {count(cards.length - SHOWN, "more card")}.</p>}
    </>
  );
}

function Thumbnail({ card }: { card: CardView }): ReactElement | null {
  const { url } = useFace(card.front);
  return url ? <img src={url} alt={card.name} /> : null;
}
