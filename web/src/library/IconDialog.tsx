import { FolderOpen } from "lucide-react";
import { type ReactElement, useMemo, useState } from "react";
import type { Asset } from "../../generated/types";
import { FileButton } from "../components/FileButton";
import { Refusal } from "../components/NameInput";
import { useRefusal } from "../components/hooks";
import { useCall } from "../project";
import { Button, Dialog, SearchInput, capitalize } from "../ui";
import { PackStatus } from "./PackStatus";
import { iconSvg, libraryIcon, ownIcon, readFiles } from "./assets";
import { usePack } from "./packs";
import { searchIcons } from "./search";
import { useAddAsset } from "./useAddAsset";
import "./library.css";

/** How many more icons each press of "Show more" shows. */
const PAGE = 96;

export const iconLabel = (name: string): string =>
  name.startsWith("{") ? name.toUpperCase() : capitalize(name.replaceAll("-", " "));

/** As a picture, so that nothing in a friend's file can run. */
export function IconPicture({ svg }: { svg: string }): ReactElement {
  return <img className="icon-picture" src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt="" />;
}

interface IconDialogProps {
  /** Is given the icon's name, once the project has the icon. */
  onPick: (name: string) => void;
  onClose: () => void;
}

/** The project's icons, and a library of thousands more. */
export function IconDialog({ onPick, onClose }: IconDialogProps): ReactElement {
  const own = useCall("icons", {}).data;
  const pack = usePack("icons");
  const [query, setQuery] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const [refusal, attempt] = useRefusal();
  const addAsset = useAddAsset();
  const mine = (own ?? []).filter((icon) => searchIcons([icon], query).length > 0);
  const found = useMemo(() => searchIcons(pack.data ?? [], query), [pack.data, query]);

  function pick(name: string): void {
    onClose();
    onPick(name);
  }
  const add = (asset: Asset): Promise<void> => attempt(addAsset(asset).then(pick));
  const tile = (name: string, svg: string, onClick: () => unknown): ReactElement => (
    <button key={name} type="button" className="icon-tile" onClick={onClick}>
      <IconPicture svg={svg} />
      <span>{iconLabel(name)}</span>
    </button>
  );
  const ownFile = (
    <FileButton
      icon={FolderOpen}
      accept=".svg,.png,.jpg,.jpeg,.webp,.gif"
      onFiles={async (files) => add(ownIcon((await readFiles(files))[0]!))}
    >
      Use my own picture
    </FileButton>
  );
  return (
    <Dialog title="Choose an icon" size="large" className="icon-dialog" actions={ownFile} onClose={onClose}>
      <div className="stack">
        <SearchInput
          data-autofocus={matchMedia("(pointer: fine)").matches || undefined}
          label="Search in English: sword, cat, fire…"
          value={query}
          onChange={(query) => {
            setQuery(query);
            setLimit(PAGE);
          }}
        />
        {refusal && <Refusal reason={refusal} />}
        {mine.length > 0 && (
          <section className="stack tight" aria-label="In this project">
            <h3>In this project</h3>
            <div className="icon-tiles">{mine.map(({ name, svg }) => tile(name, svg, () => pick(name)))}</div>
          </section>
        )}
        <section className="stack tight" aria-label="From the library">
          <h3>From the library</h3>
          <PackStatus pack={pack} what="icons" />
          {pack.data && (
            <p role="status" className="library-note">
              {found.length === 0
                ? "No icon has that name. Try a simpler word."
                : `${found.length.toLocaleString("en")} from game-icons.net. If you share your game, say that its icons came from there.`}
            </p>
          )}
          <div className="icon-tiles">
            {found.slice(0, limit).map((icon) => tile(icon.name, iconSvg(icon), () => add(libraryIcon(icon))))}
          </div>
          {found.length > limit && <Button onClick={() => setLimit(limit + PAGE)}>Show more</Button>}
        </section>
      </div>
    </Dialog>
  );
}
