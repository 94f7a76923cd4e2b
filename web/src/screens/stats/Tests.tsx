import { Plus, X } from "lucide-react";
import type { ReactElement } from "react";
import type { CardTest, Compare, FieldStats } from "../../../generated/types";
import { Button, IconButton, type Option, Select } from "../../ui";

const WORDS: Option<Compare>[] = [
  { value: "is", label: "is" },
  { value: "isNot", label: "is not" },
];
const NUMBERS: Option<Compare>[] = [
  { value: "atLeast", label: "at least" },
  { value: "atMost", label: "at most" },
  ...WORDS,
];

/** A test to start from, which some of the cards pass. */
function testOf({ field, numeric, values }: FieldStats): CardTest {
  const value = values[numeric ? Math.floor(values.length / 2) : 0] ?? "";
  return { field, compare: numeric ? "atLeast" : "is", value };
}

/** The first number in which the cards differ, or else the first chart, or else the name, which is always last. */
export function usualTest(fields: FieldStats[]): CardTest {
  const varied = fields.filter(({ bars }) => bars.length > 1);
  return testOf(varied.find(({ numeric }) => numeric) ?? varied[0] ?? fields.at(-1)!);
}

interface TestsProps {
  fields: FieldStats[];
  tests: CardTest[];
  onChange: (tests: CardTest[]) => void;
}

/** The menus that say which cards are wanted. A card has to pass every line. */
export function Tests({ fields, tests, onChange }: TestsProps): ReactElement {
  const named = (name: string): FieldStats => fields.find(({ field }) => field === name) ?? fields.at(-1)!;
  const unused = fields.filter(({ field }) => tests.every((test) => test.field !== field));
  return (
    <div className="stack tight">
      {tests.map((test, at) => {
        const { numeric, values } = named(test.field);
        const set = (to: CardTest): void => onChange(tests.with(at, to));
        return (
          <div key={at} className="card-test" role="group" aria-label={`Test ${at + 1}`}>
            <Select
              aria-label="Field"
              options={fields.map(({ field, label }) => ({ value: field, label }))}
              value={test.field}
              onChange={(field) => set(testOf(named(field)))}
            />
            <Select
              aria-label="Comparison"
              options={numeric ? NUMBERS : WORDS}
              value={test.compare}
              onChange={(compare) => set({ ...test, compare: compare as Compare })}
            />
            <Select
              aria-label="Value"
              options={values.map((value) => ({ value, label: value }))}
              value={test.value}
              onChange={(value) => set({ ...test, value })}
            />
            {tests.length > 1 && (
              <IconButton
                icon={X}
                size="small"
                label={`Take out test ${at + 1}`}
                onClick={() => onChange(tests.toSpliced(at, 1))}
              />
            )}
          </div>
        );
      })}
      <Button
        size="small"
        variant="quiet"
        icon={Plus}
        className="more-tests"
        onClick={() => onChange([...tests, usualTest(unused.length > 0 ? unused : fields)])}
      >
        And also…
      </Button>
    </div>
  );
}
