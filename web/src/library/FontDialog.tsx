import { FolderOpen } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import type { Asset } from "../../generated/types";
import { FileButton } from "../components/FileButton";
import { Refusal } from "../components/NameInput";
import { useRefusal } from "../components/hooks";
import { Dialog } from "../ui";
import { PackStatus } from "./PackStatus";
import { decoded, libraryFont, ownFonts, readFiles } from "./assets";
import { usePack } from "./packs";
import { useAddAsset } from "./useAddAsset";
import "./library.css";

interface FontDialogProps {
  /** Is given the font's name, once the project has the font. */
  onPick: (name: string) => void;
  onClose: () => void;
}

/** A few fonts to choose from, and the way to add one's own. */
export function FontDialog({ onPick, onClose }: FontDialogProps): ReactElement {
  const pack = usePack("fonts");
  const [refusal, attempt] = useRefusal();
  const addAsset = useAddAsset();
  useEffect(() => {
    const faces = (pack.data ?? []).map(({ name, files }) => new FontFace(name, decoded(files[0]!.base64)));
    for (const face of faces) document.fonts.add(face);
    return () => faces.forEach((face) => document.fonts.delete(face));
  }, [pack.data]);

  async function add(fonts: Asset[]): Promise<void> {
    const names = [];
    for (const font of fonts) names.push(await addAsset(font));
    onClose();
    onPick(names[0]!);
  }
  const ownFiles = (
    <FileButton
      multiple
      icon={FolderOpen}
      accept=".ttf,.otf,.ttc,.woff,.woff2"
      onFiles={async (files) => attempt(add(ownFonts(await readFiles(files))))}
    >
      Use my own font file
    </FileButton>
  );
  return (
    <Dialog title="Choose a font" actions={ownFiles} onClose={onClose}>
      <div className="stack">
        {refusal && <Refusal reason={refusal} />}
        <PackStatus pack={pack} what="fonts" />
        <div className="choice-tiles font-tiles">
          {pack.data?.map((font) => (
            <button
              key={font.name}
              type="button"
              className="choice-tile"
              onClick={() => void attempt(add([libraryFont(font)]))}
            >
              <span style={{ fontFamily: `"${font.name}"` }}>{font.name}</span>
              <small>{font.about}</small>
            </button>
          ))}
        </div>
        <p className="library-note">These fonts are free to use, also on cards that you sell.</p>
      </div>
    </Dialog>
  );
}
