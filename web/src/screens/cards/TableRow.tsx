import { type ReactElement, memo } from "react";
import type { CardView, Field } from "../../../generated/types";
import { CardSlot, ProblemMark, useProblems, useRefusal, useTypedEdit } from "../../components";
import { href, useView } from "../../project";
import { Select, Switch, TextInput, capitalize, classes, toast } from "../../ui";
import { isReadOnly } from "./TakeCopy";
import { type Column, cellEdit, cellValue } from "./columns";

export const ROW_HEIGHT = 52;

/** Stands for a line break in a cell, which has one line. */
const BREAK = "↵";

interface TableRowProps {
  card: CardView;
  row: number;
  columns: readonly Column[];
  ticked: boolean;
  onTick: (id: string, ticked: boolean) => void;
  onActive: (id: string) => void;
}

export const TableRow = memo(function TableRow(props: TableRowProps): ReactElement {
  const { card, row, columns, ticked, onTick, onActive } = props;
  const problems = useProblems(card.id);
  const aspect = useView((view) => view.game.width / view.game.height);
  return (
    <div
      role="row"
      aria-rowindex={row + 2}
      data-row={row}
      className={classes("table-row", ticked && "ticked")}
      style={{ top: row * ROW_HEIGHT, height: ROW_HEIGHT }}
      onFocus={() => onActive(card.id)}
    >
      <div role="cell" className="table-lead">
        <label className="tick">
          <input
            type="checkbox"
            aria-label={`Tick ${card.name}`}
            checked={ticked}
            onChange={(event) => onTick(card.id, event.target.checked)}
          />
        </label>
        <a href={href({ id: card.id })} aria-label={`Open ${card.name}`} style={{ width: Math.min(40, 42 * aspect) }}>
          <CardSlot face={card.front} format={card.format} />
          <ProblemMark card={card} />
        </a>
      </div>
      {columns.map((column, at) => {
        const field = column.fields.get(card.kind);
        const severity = field && problems.find((problem) => problem.field === field.key)?.severity;
        return (
          <div key={column.id} role="cell" data-column={at} className={classes(severity, !field && "absent")}>
            {field && <Cell card={card} column={column} field={field} invalid={severity === "error"} />}
          </div>
        );
      })}
    </div>
  );
});

function Cell(props: { card: CardView; column: Column; field: Field; invalid: boolean }): ReactElement {
  const { card, column, field, invalid } = props;
  const send = useTypedEdit();
  const [refusal, attempt, clear] = useRefusal();
  const { control } = field;
  const value = cellValue(card, column);
  const locked = isReadOnly(card);
  const shared = { "aria-label": `${column.label} of ${card.name}`, "aria-invalid": invalid || refusal !== null };
  function save(typed: string): Promise<void> {
    const edit = cellEdit(card, column, typed);
    return attempt(edit && send(edit, `${card.id}/${column.id}`));
  }
  // A name passes through taken ones as it is typed, so a refusal is told only when the cell is left.
  function onBlur(): void {
    if (refusal) toast(capitalize(refusal), { tone: "error" });
    clear();
  }

  if (control.type === "flag") {
    const on = (value || field.default) === "yes";
    return <Switch value={on} onChange={(on) => save(on ? "yes" : "no")} disabled={locked} {...shared} />;
  }
  if (control.type === "choice" && !control.open) {
    const options = [...(field.optional ? [{ value: "", label: "–" }] : []), ...control.choices];
    return <Select options={options} value={value} onChange={save} onBlur={onBlur} disabled={locked} {...shared} />;
  }
  return (
    <>
      {control.type === "color" && value && <span className="color-dot" style={{ backgroundColor: value }} />}
      <TextInput
        className={`cell-${control.type}`}
        value={value.replaceAll("\n", BREAK)}
        onChange={(typed) => save(typed.replaceAll(BREAK, "\n"))}
        onBlur={onBlur}
        inputMode={control.type === "number" && (control.min ?? -1) >= 0 ? "decimal" : undefined}
        readOnly={locked}
        {...shared}
      />
    </>
  );
}
