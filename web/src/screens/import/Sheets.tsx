import { Copy, FlipHorizontal2, Image, type LucideIcon, Table2, Tag } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { ColumnRole, Sheet } from "../../../generated/types";
import { Section } from "../../components";
import { Notice, Prose, Segmented, capitalize, classes, count } from "../../ui";

const ROLES: Partial<Record<ColumnRole, [label: string, icon: LucideIcon]>> = {
  name: ["Name", Tag],
  copies: ["Copies", Copy],
  art: ["Picture", Image],
  back: ["Back", FlipHorizontal2],
};

/** The cells of one sheet at a time, marked with what each row and column is taken for. */
export function Sheets({ sheets }: { sheets: readonly Sheet[] }): ReactElement | null {
  const [chosen, setChosen] = useState<number | null>(null);
  const sheet = sheets[chosen ?? -1] ?? sheets.find((sheet) => sheet.passedOver === null) ?? sheets[0];
  if (!sheet) return null;
  return (
    <Section className="panel" title="Your spreadsheet" icon={Table2} about="Grey rows and columns are left out.">
      {sheets.length > 1 && (
        <Segmented
          label="Sheet to look at"
          options={sheets.map(({ name }, at) => ({ value: String(at), label: name ?? `Table ${at + 1}` }))}
          value={String(sheets.indexOf(sheet))}
          onChange={(at) => setChosen(Number(at))}
        />
      )}
      {sheet.passedOver !== null && (
        <Notice>
          <strong>This sheet gives no cards.</strong> <Prose text={capitalize(sheet.passedOver)} />
        </Notice>
      )}
      <div className="sheet" role="region" aria-label="Cells" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col">
                <span className="visually-hidden">Row</span>
              </th>
              {sheet.columns.map(({ letter, role }) => {
                const [label, Icon] = ROLES[role] ?? [];
                return (
                  <th key={letter} scope="col">
                    {letter}
                    {Icon && (
                      <span className={`role role-${role}`}>
                        <Icon size={13} aria-hidden /> {label}
                      </span>
                    )}
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {sheet.rows.map(({ number, cells, header, cards }) => (
              <tr key={number} className={classes(header ? "headings" : cards.length === 0 && "left-out")}>
                <th scope="row">{number}</th>
                {cells.map((cell, at) => (
                  <td
                    key={at}
                    className={`role-${sheet.columns[at]?.role}`}
                    title={cell.length > 28 ? cell : undefined}
                  >
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {sheet.moreRows > 0 && <p className="muted">And {count(sheet.moreRows, "more row")}.</p>}
    </Section>
  );
}
