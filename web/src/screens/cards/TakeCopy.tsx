import { CopyPlus, FileText, Lock, Repeat } from "lucide-react";
import type { ReactElement } from "react";
import type { CardView } from "../../../generated/types";
import { navigate, useActions, useRoute } from "../../project";
import { Button, Notice, toast } from "../../ui";

export function isReadOnly(card: CardView): boolean {
  return card.origin !== "cardFile" && card.origin !== "csv";
}

/** Says why a card cannot be changed, and offers the copy that can. */
export function TakeCopy({ card }: { card: CardView }): ReactElement {
  const { edit } = useActions();
  const open = useRoute().id === card.id;
  async function take(): Promise<void> {
    const done = await edit({ op: "takeCopy", card: card.id });
    if (!done) return;
    if (open) navigate({ id: done.created }, { replace: true });
    toast("These cards are yours to change now.");
  }
  if (card.origin === "repeat") return <Repeated card={card} />;
  return (
    <Notice
      icon={Lock}
      actions={
        <Button variant="primary" size="small" icon={CopyPlus} onClick={() => void take()}>
          Take a copy to change
        </Button>
      }
    >
      {card.origin === "builtIn" ? (
        <>
          <strong>“{card.name}” comes with the game.</strong> Take a copy of the game’s cards, and you can change them
          all.
        </>
      ) : (
        <>
          <strong>
            “{card.name}” comes from {card.file}.
          </strong>{" "}
          Change it there and drop the newer file here, or take a copy and carry on in deckpress.
        </>
      )}
    </Notice>
  );
}

/** Leads from a card that a `repeat` makes to the text that makes it. */
function Repeated({ card }: { card: CardView }): ReactElement {
  const open = (): void => navigate({ screen: "text", id: card.file, params: { at: String(card.range?.from ?? 0) } });
  return (
    <Notice
      icon={Repeat}
      actions={
        <Button variant="primary" size="small" icon={FileText} onClick={open}>
          Change the text
        </Button>
      }
    >
      <strong>“{card.name}” is one of many cards made from one pattern.</strong> Change the pattern in {card.place}, and
      they all follow.
    </Notice>
  );
}
