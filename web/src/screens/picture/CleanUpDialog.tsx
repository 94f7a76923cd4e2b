import { Sparkles } from "lucide-react";
import type { ReactElement } from "react";
import type { CardView } from "../../../generated/types";
import { useActions, useCall, useFace } from "../../project";
import { Button, Dialog, Notice, Spinner } from "../../ui";
import { setAll } from "./framing";
import "./adjust.css";

/** Shows a card's photo before and after it is cleaned up as a drawing, and takes the one that is chosen. */
export function CleanUpDialog({ card, onClose }: { card: CardView; onClose: () => void }): ReactElement {
  const { edit } = useActions();
  const { data, error } = useCall("cleanUp", { card: card.id });
  function choose(style: "photo" | "drawing"): void {
    // The part that was chosen of the one is not the same part of the other.
    const isOther = style !== (card.values["art-style"] ?? "photo");
    const framing = isOther && { "art-fit": null, "art-zoom": null, "art-focus": null };
    void edit(setAll(card.id, { ...framing, "art-style": style }));
    onClose();
  }
  const actions = !error && (
    <>
      <Button onClick={() => choose("photo")}>Keep the photo</Button>
      <Button variant="primary" icon={Sparkles} disabled={!data} onClick={() => choose("drawing")}>
        Use the drawing
      </Button>
    </>
  );
  return (
    <Dialog title="Clean up a drawing" size="large" onClose={onClose} actions={actions}>
      {error ? (
        <Notice>{error}</Notice>
      ) : (
        <div className="stack">
          <div className="clean-up">
            <Half title="Before" face={data?.before} alt="The photo as it was taken" />
            <Half title="After" face={data?.after} alt="The drawing on white paper" />
          </div>
          <p className="muted">It works best with flat paper, daylight, and nothing else in the photo.</p>
        </div>
      )}
    </Dialog>
  );
}

function Half({ title, face, alt }: { title: string; face: string | undefined; alt: string }): ReactElement {
  const { url } = useFace(face, { urgent: true });
  return (
    <figure>
      <div>{url ? <img src={url} alt={alt} /> : <Spinner label="Cleaning it up" />}</div>
      <figcaption>{title}</figcaption>
    </figure>
  );
}
