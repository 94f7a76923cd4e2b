import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, type ReactElement, useCallback, useMemo, useState } from "react";
import type { CardView } from "../../../generated/types";
import { Problems, useArranged } from "../../components";
import { useActions, useView } from "../../project";
import { count, toast } from "../../ui";
import { Selection } from "./Selection";
import { ROW_HEIGHT, TableRow } from "./TableRow";
import { TakeCopy, isReadOnly } from "./TakeCopy";
import { type Column, cellEdit, cellValue, tableColumns } from "./columns";
import "./table.css";

const collator = new Intl.Collator(undefined, { numeric: true });

interface CardTableProps {
  cards: CardView[];
  /** Changes when the cards are filtered another way. */
  filter: string;
}

/** A row for each card. Every cell can be typed in, and ticked cards can be changed together. */
export function CardTable({ cards: unsorted, filter }: CardTableProps): ReactElement {
  const kinds = useView((view) => view.game.cardKinds);
  const total = useView((view) => view.cards.length);
  const diagnostics = useView((view) => view.diagnostics);
  const { edit } = useActions();
  const columns = useMemo(() => tableColumns(kinds), [kinds]);
  const [sort, setSort] = useState<{ column: Column; way: 1 | -1 } | null>(null);
  const cards = useArranged(unsorted, `${filter}\n${sort?.column.id} ${sort?.way}`, (all) =>
    sort ? all.toSorted((a, b) => sort.way * compare(cellValue(a, sort.column), cellValue(b, sort.column))) : all,
  );

  // Ids go by position, so ticks do not outlast the adding or deleting of a card.
  const [ticks, setTicks] = useState({ total, ids: new Set<string>() });
  if (ticks.total !== total) setTicks({ total, ids: new Set() });
  const ticked = unsorted.filter((card) => ticks.ids.has(card.id));
  const tick = useCallback((id: string, on: boolean) => {
    setTicks(({ total, ids }) => ({ total, ids: new Set(on ? [...ids, id] : [...ids].filter((it) => it !== id)) }));
  }, []);
  const tickAll = (on: boolean): void => setTicks({ total, ids: new Set(on ? cards.map((card) => card.id) : []) });

  const [active, setActive] = useState<string | null>(null);
  const activeRow = cards.findIndex((card) => card.id === active);
  const activeCard = cards[activeRow];
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const rows = useVirtualizer({
    count: cards.length,
    getScrollElement: () => scroller,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
    // The row with the focus and its neighbours stay, however far the table is scrolled.
    rangeExtractor: useCallback<typeof defaultRangeExtractor>(
      (range) => {
        const near = [activeRow - 1, activeRow, activeRow + 1].filter((at) => at >= 0 && at < range.count);
        return [...new Set([...defaultRangeExtractor(range), ...near])].sort((a, b) => a - b);
      },
      [activeRow],
    ),
  });

  const columnOf = (target: EventTarget): number =>
    Number((target as HTMLElement).closest<HTMLElement>("[data-column]")?.dataset.column ?? NaN);

  function onKeyDown({ key, target, shiftKey, nativeEvent }: KeyboardEvent): void {
    const by = { Enter: shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[key];
    if (by === undefined || !(target instanceof HTMLInputElement) || nativeEvent.isComposing) return;
    nativeEvent.preventDefault();
    const cell = `[data-row="${activeRow + by}"] [data-column="${columnOf(target)}"] input`;
    const input = scroller?.querySelector<HTMLInputElement>(cell);
    input?.focus();
    input?.select();
  }

  /** Cells copied from a spreadsheet fill the table down and to the right. */
  function onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData.getData("text/plain").replace(/\r?\n$/, "");
    const left = columnOf(event.target);
    if (!/[\t\n]/.test(text) || Number.isNaN(left)) return;
    event.preventDefault();
    const cells = text.split(/\r?\n/).flatMap((line, down) =>
      line.split("\t").map((value, across) => {
        const [card, column] = [cards[activeRow + down], columns[left + across]];
        return card && column && cellEdit(card, column, value);
      }),
    );
    const edits = cells.filter((cell) => !!cell);
    const missed = cells.length - edits.length;
    void edit({ op: "all", edits }).then((done) => {
      if (done) toast(`Pasted ${count(edits.length, "cell")}.${missed > 0 ? ` ${missed} had nowhere to go.` : ""}`);
    });
  }

  const problems = diagnostics.filter((problem) => problem.owner === active && active !== null);
  const locked = activeCard && isReadOnly(activeCard) ? activeCard : cards.every(isReadOnly) && cards[0];
  return (
    <div className="card-table-screen">
      <div ref={setScroller} className="card-table-scroller">
        <div
          role="table"
          aria-label="All cards"
          aria-rowcount={cards.length + 1}
          className="card-table"
          style={{ "--columns": columns.map((column) => column.width).join(" ") }}
        >
          <div role="row" aria-rowindex={1} className="table-row table-head">
            <div role="columnheader" className="table-lead">
              <label className="tick">
                <input
                  type="checkbox"
                  checked={ticked.length === cards.length}
                  onChange={(event) => tickAll(event.target.checked)}
                />
                <span className="visually-hidden">Tick all cards</span>
              </label>
            </div>
            {columns.map((column) => {
              const way = sort?.column.id === column.id ? sort.way : null;
              const Arrow = way === 1 ? ArrowUp : ArrowDown;
              return (
                <div
                  key={column.id}
                  role="columnheader"
                  aria-sort={way === null ? undefined : way === 1 ? "ascending" : "descending"}
                >
                  <button type="button" onClick={() => setSort(way === -1 ? null : { column, way: way ? -1 : 1 })}>
                    <span className="ellipsis">{column.label}</span>
                    {way && <Arrow size={15} aria-hidden />}
                  </button>
                </div>
              );
            })}
          </div>
          <div role="rowgroup" style={{ height: rows.getTotalSize() }} onKeyDown={onKeyDown} onPaste={onPaste}>
            {rows.getVirtualItems().map(({ index }) => {
              const card = cards[index]!;
              return (
                <TableRow
                  key={card.id}
                  card={card}
                  row={index}
                  columns={columns}
                  ticked={ticks.ids.has(card.id)}
                  onTick={tick}
                  onActive={setActive}
                />
              );
            })}
          </div>
        </div>
      </div>
      <div className="table-notes stack tight">
        {locked && <TakeCopy card={locked} />}
        <Problems problems={problems.slice(0, 1)} />
      </div>
      {ticked.length > 0 && <Selection cards={ticked} columns={columns} onClear={() => tickAll(false)} />}
    </div>
  );
}

function compare(a: string, b: string): number {
  return Number(a) - Number(b) || collator.compare(a, b);
}
