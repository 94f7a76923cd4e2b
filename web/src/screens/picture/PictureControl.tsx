import {
  Brush,
  Camera,
  Crop,
  FolderOpen,
  Image,
  Images,
  Paintbrush,
  Smile,
  Sparkles,
  SquareDashed,
  Trash2,
} from "lucide-react";
import { type ReactElement, type RefObject, useEffect, useEffectEvent, useRef, useState } from "react";
import type { Edit, File as ProjectFile } from "../../../generated/types";
import type { ControlProps } from "../../components/controls";
import { FileButton } from "../../components/FileButton";
import { report, useView } from "../../project";
import { useSelector, useStore } from "../../project/context";
import { Button, classes, Dialog, Menu, type MenuItem, Spinner } from "../../ui";
import { AdjustDialog } from "./AdjustDialog";
import { CameraDialog } from "./CameraDialog";
import { CleanUpDialog } from "./CleanUpDialog";
import { DrawingPad } from "./DrawingPad";
import { Emoji, EmojiDialog, isEmoji } from "./EmojiDialog";
import { setAll, SETTINGS } from "./framing";
import { isPicture, storePicture } from "./prepare";
import { Thumbnail } from "./Thumbnail";
import "./picture.css";

interface PictureControlProps extends ControlProps {
  /** The card, element or form that has the field. */
  target: string;
  /** It also takes a picture that is dropped or pasted anywhere else on the page. */
  main?: boolean;
}

type Way = "draw" | "draw on it" | "camera" | "reuse" | "emoji" | "adjust" | "clean up";

/** A field's picture, and every way to get a new one. */
export function PictureControl(props: PictureControlProps): ReactElement {
  const { target, main = false, field, value, disabled } = props;
  const store = useStore();
  const card = useView((view) => view.cards.find((card) => card.id === target));
  const pictures = useView((view) => view.files).filter((file) => file.kind === "picture");
  const path = usePath(value, card?.file ?? "");
  const [dialog, setDialog] = useState<Way | null>(null);
  const [busy, setBusy] = useState(false);
  const close = (): void => setDialog(null);

  const isArt = card !== undefined && field.key === "art";
  const isEmpty = isArt && /^none$/i.test(value);
  const isPhoto = isArt && path !== undefined && !/\.svg$/i.test(path);
  const style = card?.values["art-style"];
  const fields = useView((view) => view.game.cardKinds.find((kind) => kind.name === card?.kind)?.fields);

  /** A new picture starts without the old one's settings. A game's own field of such a name stays. */
  function replace(edit: Edit): ReturnType<typeof store.edit> {
    const old = fields?.filter(
      ({ key, advanced }) => isArt && advanced && SETTINGS.includes(key) && key in card.values,
    );
    return store.edit(setAll(target, Object.fromEntries(old?.map(({ key }) => [key, null]) ?? []), edit));
  }
  const set = ({ path, bytes }: ProjectFile): ReturnType<typeof store.edit> =>
    replace({ op: "setPicture", target, key: field.key, name: path, bytes });
  const choose = (value: string | null): void =>
    void replace({ op: "set", target, key: field.key, value }).catch(report);
  async function take([file]: File[]): Promise<void> {
    setBusy(true);
    await storePicture(file!, set).catch(report);
    setBusy(false);
  }
  const { ref, over } = useBroughtPicture(!disabled && dialog === null, main, take);

  const more: MenuItem[] = [
    { label: "Draw on this picture", icon: Paintbrush, disabled: !path, onSelect: () => setDialog("draw on it") },
    { label: "Use one from this project", icon: Images, disabled: !pictures[0], onSelect: () => setDialog("reuse") },
    ...(isArt ? [{ label: "Leave it empty, to draw in", icon: SquareDashed, onSelect: () => choose("none") }] : []),
    { label: "Take it off", icon: Trash2, danger: true, disabled: !value, onSelect: () => choose(null) },
  ];
  let shown = isEmpty ? <SquareDashed aria-hidden /> : <Image aria-hidden />;
  if (busy) shown = <Spinner label="Reading the picture" />;
  else if (path) shown = <Thumbnail path={path} />;
  else if (isEmoji(value)) shown = <Emoji emoji={value} />;
  const hint = isEmpty ? "The frame prints empty, to draw in." : path || isEmoji(value) ? "" : value;
  return (
    <div ref={ref} role="group" aria-label={field.label} className={classes("picture", over && "over")}>
      <span className="picture-shown" title={value}>
        {shown}
      </span>
      <div className="picture-ways">
        <Button size="small" icon={Brush} disabled={disabled} onClick={() => setDialog("draw")}>
          Draw
        </Button>
        <FileButton size="small" icon={FolderOpen} accept="image/*" disabled={disabled} onFiles={take}>
          Choose
        </FileButton>
        {/* The camera app of a phone or tablet is better than ours. A laptop has none. */}
        {matchMedia("(pointer: coarse)").matches ? (
          <FileButton size="small" icon={Camera} accept="image/*" camera disabled={disabled} onFiles={take}>
            Photo
          </FileButton>
        ) : (
          <Button size="small" icon={Camera} disabled={disabled} onClick={() => setDialog("camera")}>
            Photo
          </Button>
        )}
        <Button size="small" icon={Smile} disabled={disabled} onClick={() => setDialog("emoji")}>
          Emoji
        </Button>
        <Menu label={`${field.label}: more`} size="small" items={more} disabled={disabled} />
        <p className="muted wide-only">{hint || "Or drop or paste one here."}</p>
      </div>
      {isArt && value && !isEmpty && (
        <div className="picture-next">
          <Button size="small" icon={Crop} disabled={disabled} onClick={() => setDialog("adjust")}>
            Adjust
          </Button>
          {isPhoto && (
            <Button
              size="small"
              variant={style === undefined && /\.jpe?g$/i.test(path) ? "primary" : "plain"}
              icon={Sparkles}
              disabled={disabled}
              onClick={() => setDialog("clean up")}
            >
              {style === "drawing" ? "Before and after" : "Clean up a drawing"}
            </Button>
          )}
        </div>
      )}

      {(dialog === "draw" || dialog === "draw on it") && (
        <DrawingPad
          name={`${card?.name || "drawing"}.png`}
          startFrom={dialog === "draw on it" ? path : undefined}
          face={card?.front}
          store={set}
          onClose={close}
        />
      )}
      {dialog === "camera" && (
        <CameraDialog onPhoto={(photo) => take([new File([photo], `${card?.name || "photo"}.jpg`)])} onClose={close} />
      )}
      {dialog === "adjust" && card && <AdjustDialog card={card} onClose={close} />}
      {dialog === "clean up" && card && <CleanUpDialog card={card} onClose={close} />}
      {dialog === "emoji" && <EmojiDialog onPick={choose} onClose={close} />}
      {dialog === "reuse" && (
        <Dialog title="Pictures in this project" size="large" onClose={close}>
          <div className="picture-grid">
            {pictures.map((picture) => (
              <button
                key={picture.path}
                type="button"
                className="choice-tile"
                onClick={() => {
                  close();
                  choose(relative(picture.path, card?.file ?? ""));
                }}
              >
                <span className="picture-shown">
                  <Thumbnail path={picture.path} />
                </span>
                <small>{picture.path}</small>
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </div>
  );
}

/** The file that a value names: a path is read from the folder of the file in which it stands. */
function usePath(value: string, from: string): string | undefined {
  const names = from.split("/").slice(0, -1);
  for (const name of value.split(/[/\\]/)) {
    if (name === "..") names.pop();
    else if (name !== ".") names.push(name);
  }
  return useSelector(useStore(), ({ files }) => [names.join("/"), value].find((path) => files.has(path)));
}

function relative(path: string, from: string): string {
  const [folders, names] = [from.split("/").slice(0, -1), path.split("/")];
  while (folders.length > 0 && folders[0] === names[0]) [folders, names].forEach((list) => list.shift());
  return [...folders.map(() => ".."), ...names].join("/");
}

/** Listens for one picture that is dropped or pasted on the element or, with `anywhere`, on the page. */
function useBroughtPicture(
  enabled: boolean,
  anywhere: boolean,
  take: (files: File[]) => Promise<void>,
): { ref: RefObject<HTMLDivElement | null>; over: boolean } {
  const ref = useRef<HTMLDivElement>(null);
  const [over, setOver] = useState(false);
  const receive = useEffectEvent((event: Event, data: DataTransfer | null) => {
    const files = [...(data?.files ?? [])];
    if (event.defaultPrevented || files.length !== 1 || !isPicture(files[0]!)) return;
    event.preventDefault();
    void take(files);
  });
  useEffect(() => {
    const element = ref.current;
    if (!enabled || !element) return;
    const control = new AbortController();
    const paste = (event: ClipboardEvent): void => {
      // Office programs copy words as a picture too, and a text box should get the words.
      const typing = (event.target as Element).closest("input, textarea, [contenteditable]");
      if (!(typing && event.clipboardData?.getData("text/plain"))) receive(event, event.clipboardData);
    };
    const place = anywhere ? document.body : element;
    place.addEventListener("paste", paste, control);
    place.addEventListener("drop", (event) => receive(event, event.dataTransfer), control);
    element.addEventListener("dragover", () => setOver(true), control);
    for (const name of ["dragleave", "drop"]) element.addEventListener(name, () => setOver(false), control);
    return () => control.abort();
  }, [enabled, anywhere]);
  return { ref, over };
}
