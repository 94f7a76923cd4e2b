import type { ReactElement } from "react";
import type { BarView, CardTest, FieldStats } from "../../../generated/types";
import { FieldIcon } from "../../components/FieldIcon";
import { classes, count } from "../../ui";

/** Upright bars have room for about this many letters in all under them. */
const LETTERS = 36;

interface ChartProps {
  field: FieldStats;
  /** The tests that the odds are for. */
  picked: CardTest[];
  onPick: (tests: CardTest[]) => void;
}

/** Whether a bar's cards pass the tests that are about its field. */
function isPicked({ tests }: BarView, picked: CardTest[]): boolean {
  const own = picked.filter(({ field }) => field === tests[0]?.field);
  const passes = (value: string, { compare, value: asked }: CardTest): boolean =>
    ({
      is: value === asked,
      isNot: value !== asked,
      atLeast: parseFloat(value) >= parseFloat(asked),
      atMost: parseFloat(value) <= parseFloat(asked),
    })[compare];
  return own.length > 0 && tests.every(({ value }) => own.every((test) => passes(value, test)));
}

/** One field as bars: upright for short numbers, and lying for words. */
export function Chart({
  field: { field, label, numeric, bars, missing, mean },
  picked,
  onPick,
}: ChartProps): ReactElement {
  const longest = Math.max(...bars.map(({ cards }) => cards));
  const isUpright = numeric && bars.length * Math.max(...bars.map((bar) => bar.label.length)) <= LETTERS;
  return (
    <section className="panel chart" aria-label={label}>
      <div className="row">
        <FieldIcon name={field} />
        <h3 className="grow ellipsis">{label}</h3>
        {mean !== null && (
          <span className="muted">Average {mean.toLocaleString("en", { maximumFractionDigits: 1 })}</span>
        )}
      </div>
      <div className={isUpright ? "bars upright" : "bars lying"}>
        {bars.map((bar, at) => (
          <button
            key={at}
            type="button"
            className={classes("bar", isPicked(bar, picked) && "picked")}
            style={{ "--share": bar.cards / longest }}
            disabled={bar.cards === 0 || bar.tests.length === 0}
            onClick={() => onPick(bar.tests)}
          >
            <span className="visually-hidden">{`${label} ${bar.label}: ${count(bar.cards, "card")}`}</span>
            <span className="bar-label" aria-hidden>
              {bar.label}
            </span>
            <span className="bar-track" aria-hidden>
              <i />
              {bar.cards > 0 && <b>{bar.cards.toLocaleString("en")}</b>}
            </span>
          </button>
        ))}
      </div>
      {missing > 0 && <p className="muted">Not given on {count(missing, "card")}.</p>}
    </section>
  );
}
