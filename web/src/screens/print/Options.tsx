import type { ReactElement } from "react";
import type { Field, Form as FormData } from "../../../generated/types";
import { Form, OtherProblems } from "../../components";
import { useView } from "../../project";
import { Notice } from "../../ui";

/** Whether there is anything to choose: a project with no decks needs no list of them. */
export function hasChoices({ control }: Field): boolean {
  return control.type !== "list" || control.choices.length > 0;
}

/** The options of a print. They are kept in the project, so the command line prints the same. */
export function Options({ form }: { form: FormData }): ReactElement {
  const { values } = form;
  const usualCopies = useView(({ cards }) =>
    cards.every(({ copies }) => copies === cards[0]?.copies) ? String(cards[0]?.copies ?? "") : "varies",
  );
  const fields = form.fields
    .filter((field) => values[field.key] || hasChoices(field))
    // A deck is printed as it is listed.
    .filter(({ key }) => key !== "copies" || !values.deck || values.card)
    .filter(({ key }) => key !== "thickness" || values.box === "yes" || values.thickness)
    .map((field) => (field.key === "copies" ? { ...field, default: usualCopies } : field))
    .map((field) => (field.key === "language" ? { ...field, default: "As written" } : field));
  const folded = fields.filter(({ key, advanced }) => advanced && values[key] && values[key] !== "no");
  return (
    <section className="print-options stack" aria-label="Options">
      <Form form={{ ...form, fields }} more="More options" />
      <OtherProblems target={form.id} fields={fields} />
      {folded.length > 0 && (
        <Notice className="print-folded">
          Set under “More options”: <strong>{folded.map(({ label }) => label).join(", ")}</strong>
        </Notice>
      )}
    </section>
  );
}
