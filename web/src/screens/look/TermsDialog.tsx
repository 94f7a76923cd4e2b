import { Hash, Plus, Shapes, Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Term, TermType } from "../../../generated/types";
import { type ControlProps, FieldControl, Following, Form, NameInput, OtherProblems } from "../../components";
import { IconDialog, IconPicture, inText, wordsControl } from "../../library";
import { useActions, useCall } from "../../project";
import { Button, Dialog, Notice } from "../../ui";

/** The words that stand out in the cards' texts, and the symbols for costs. */
export function TermsDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { data: terms = [], loading } = useCall("terms", {});
  const { edit } = useActions();
  const [choice, setChoice] = useState<{ id: string | null; fresh: boolean }>({ id: null, fresh: false });
  const chosen = terms.find(({ form }) => form.id === choice.id);

  async function add(sort: TermType): Promise<void> {
    setChoice({ id: (await edit({ op: "addTerm", sort }))?.created ?? null, fresh: sort === "keyword" });
  }
  async function remove({ form }: Term): Promise<void> {
    if (await edit({ op: "remove", target: form.id })) setChoice({ id: null, fresh: false });
  }
  const chip = (term: Term): ReactElement => (
    <Button
      key={term.form.id}
      aria-pressed={term === chosen}
      onClick={() => setChoice({ id: term.form.id, fresh: false })}
    >
      {term.svg && <IconPicture svg={term.svg} />}
      {term.type === "keyword" && <span className="term-color" style={{ background: term.form.values.color }} />}
      {term.type === "number" ? `Numbers ${term.name}` : term.name}
    </Button>
  );
  return (
    <Dialog title="Keywords and symbols" size="large" className="terms" onClose={onClose}>
      <Following loading={loading}>
        <div className="terms-columns">
          <div className="stack">
            <section className="stack tight">
              <h3>Keywords</h3>
              <p>A keyword stands out on every card that says it, and can explain itself.</p>
              <div className="row wrap">
                {terms.filter(({ type }) => type === "keyword").map(chip)}
                <Button variant="quiet" icon={Plus} onClick={() => void add("keyword")}>
                  New keyword
                </Button>
              </div>
            </section>
            <section className="stack tight">
              <h3>Cost symbols</h3>
              <p>Type {"{2}{R}"} on a card, and it prints as two little symbols.</p>
              <div className="row wrap">
                {terms.filter(({ type }) => type !== "keyword").map(chip)}
                <Button variant="quiet" icon={Plus} onClick={() => void add("symbol")}>
                  New symbol
                </Button>
                {!terms.some(({ name }) => name === "{#}") && (
                  <Button variant="quiet" icon={Hash} onClick={() => void add("number")}>
                    Symbol for numbers
                  </Button>
                )}
              </div>
            </section>
          </div>
          {chosen ? (
            <TermForm key={chosen.form.id} term={chosen} fresh={choice.fresh} onRemove={() => void remove(chosen)} />
          ) : (
            <Notice>{terms.length > 0 ? "Tap one to change it." : "Add a keyword or a symbol to begin."}</Notice>
          )}
        </div>
      </Following>
    </Dialog>
  );
}

function TermForm({ term, fresh, onRemove }: { term: Term; fresh: boolean; onRemove: () => void }): ReactElement {
  const { type, name, svg, form } = term;
  const isKeyword = type === "keyword";
  return (
    <section className="stack term-form" aria-label={name}>
      <div className="row term-head">
        {svg && <IconPicture svg={svg} />}
        <NameInput
          label={isKeyword ? "The word" : "What you type between { and }"}
          target={form.id}
          name={isKeyword ? name : name.slice(1, -1)}
          fresh={fresh}
        />
      </div>
      <OtherProblems target={form.id} fields={form.fields} />
      <Form
        form={form}
        control={(props) => (props.field.key === "text" ? <Label {...props} /> : wordsControl(props))}
      />
      <Button variant="danger" size="small" icon={Trash2} onClick={onRemove}>
        Delete this {isKeyword ? "keyword" : "symbol"}
      </Button>
    </section>
  );
}

/** What a symbol shows in its middle: typed letters, or one icon. */
function Label(props: ControlProps): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <div className="row">
      <FieldControl {...props} />
      <Button icon={Shapes} onClick={() => setOpen(true)}>
        Use an icon
      </Button>
      {open && <IconDialog onPick={(name) => props.onChange(inText(name))} onClose={() => setOpen(false)} />}
    </div>
  );
}
