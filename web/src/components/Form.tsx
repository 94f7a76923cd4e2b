import { type ReactElement, type ReactNode, useId } from "react";
import type { DiagnosticView, Field } from "../../generated/types";
import { Disclosure, Prose, classes } from "../ui";
import { FieldIcon } from "./FieldIcon";
import { Refusal } from "./NameInput";
import { FixButton, Problem, Problems } from "./Problem";
import { type ControlProps, FieldControl } from "./controls";
import { useProblems, useRefusal, useTypedEdit } from "./hooks";
import "./components.css";

type Values = Readonly<Partial<Record<string, string>>>;

export interface FieldsProps {
  fields: readonly Field[];
  values: Values;
  /** An empty value takes the field out. If the promise rejects, the reason is shown beside the field. */
  onChange: (key: string, value: string) => unknown;
  /** Each is shown beside the field that it names. */
  problems?: readonly DiagnosticView[];
  disabled?: boolean;
  /** The title under which the advanced fields are folded away. With null, they stand among the others. */
  more?: string | null;
  /** Gives a screen's own control for a field, or nothing for the usual one. */
  control?: (props: ControlProps) => ReactNode;
}

/** The controls for some fields. Numbers or switches that follow each other stand side by side. */
export function Fields({ more = "More", ...props }: FieldsProps): ReactElement {
  const folded = more === null ? [] : props.fields.filter((field) => field.advanced);
  const troubled = folded.some((field) => props.problems?.some((problem) => problem.field === field.key));
  return (
    <div className="stack fields">
      <Rows {...props} fields={props.fields.filter((field) => !folded.includes(field))} />
      {more !== null && folded.length > 0 && (
        <Disclosure title={more} reveal={troubled}>
          <div className="stack">
            <Rows {...props} fields={folded} />
          </div>
        </Disclosure>
      )}
    </div>
  );
}

interface FormProps extends Omit<FieldsProps, "fields" | "values" | "onChange" | "problems"> {
  /** A form of the core's, or the like made of a card, power or match. */
  form: { id: string; fields: readonly Field[]; values: Values };
}

/** Fields that edit the project as they are changed, with their problems beside them. */
export function Form({ form: { id, fields, values }, ...rest }: FormProps): ReactElement {
  const send = useTypedEdit();
  return (
    <Fields
      key={id}
      fields={fields}
      values={values}
      problems={useProblems(id)}
      onChange={(key, value) => send({ op: "set", target: id, key, value: value || null }, `${id}/${key}`)}
      {...rest}
    />
  );
}

/** The problems of a card, power or form that no field of it shows. */
export function OtherProblems({ target, fields }: { target: string; fields: readonly Field[] }): ReactElement {
  const problems = useProblems(target);
  return <Problems problems={problems.filter((problem) => !fields.some((field) => field.key === problem.field))} />;
}

/** The sort of row that a small control shares with others like it. */
function rowOf({ control, help }: Field): "numbers" | "flags" | null {
  return control.type === "number" ? "numbers" : control.type === "flag" && !help ? "flags" : null;
}

function Rows({ fields, ...rest }: FieldsProps): ReactElement[] {
  const rows: Field[][] = [];
  for (const field of fields) {
    const last = rows.at(-1);
    if (last && rowOf(field) && rowOf(field) === rowOf(last[0]!)) last.push(field);
    else rows.push([field]);
  }
  return rows.map((row) => (
    <div key={row[0]?.key} className={classes("field-row", rowOf(row[0]!))}>
      {row.map((field) => (
        <FieldView key={field.key} field={field} {...rest} />
      ))}
    </div>
  ));
}

function FieldView(props: Omit<FieldsProps, "fields"> & { field: Field }): ReactElement {
  const { field, values, onChange, disabled, control } = props;
  const id = useId();
  const [refusal, attempt] = useRefusal();
  const problems = props.problems?.filter((problem) => problem.field === field.key) ?? [];
  const allowed = nearestAllowed(field, values[field.key]);
  const help = field.help || limits(field);
  const controlProps: ControlProps = {
    field,
    value: values[field.key] ?? "",
    onChange: (value) => attempt(onChange(field.key, value)),
    disabled,
    id,
    "aria-describedby": `${id}-help ${id}-problems`,
    "aria-invalid": refusal !== null || problems.some((problem) => problem.severity === "error"),
  };
  return (
    <>
      <div className={classes("labelled", `field-${field.control.type}`)}>
        <div className="labelled-head">
          <label htmlFor={id}>
            {field.control.type === "number" && <FieldIcon name={field.key} />}
            {field.label}
          </label>
        </div>
        {control?.(controlProps) ?? <FieldControl {...controlProps} />}
        {help && (
          <p id={`${id}-help`} className="labelled-help">
            <Prose text={help} />
          </p>
        )}
      </div>
      <div id={`${id}-problems`} className="field-problems">
        {refusal && <Refusal reason={refusal} />}
        {problems.map((problem, at) => (
          <Problem key={at} problem={problem} control={id}>
            {at === 0 && problem.fixes.length === 0 && allowed !== null && (
              <FixButton
                control={id}
                onClick={() => controlProps.onChange(String(allowed))}
                title={`Make it ${allowed}`}
              />
            )}
          </Problem>
        ))}
      </div>
    </>
  );
}

function limits({ control }: Field): string {
  if (control.type !== "number" || control.min === null || control.max === null) return "";
  return `${control.min} to ${control.max}${control.unit}`;
}

/** For a number that is past one of its limits, that limit. */
function nearestAllowed({ control }: Field, value = ""): number | null {
  if (control.type !== "number") return null;
  const number = parseFloat(value);
  if (control.min !== null && number < control.min) return control.min;
  return control.max !== null && number > control.max ? control.max : null;
}
