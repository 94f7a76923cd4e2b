import { Gavel, ListChecks, RotateCcw } from "lucide-react";
import type { ReactElement } from "react";
import type { Edit } from "../../../generated/types";
import { BackButton, Form, OtherProblems, Section } from "../../components";
import { navigate, useActions, useView } from "../../project";
import { Button, Notice, Prose, Switch, capitalize } from "../../ui";

/** The game's numbers as a form, and a switch for each of its rules. */
export function HouseRules(): ReactElement {
  const { form, rules, changes } = useView((view) => view.houseRules);
  const { edit } = useActions();
  const reset: Edit[] = [
    ...Object.keys(form.values).map((key): Edit => ({ op: "set", target: form.id, key, value: null })),
    ...rules.filter((rule) => rule.ignored).map(({ code }): Edit => ({ op: "ignoreRule", code, ignored: false })),
  ];
  return (
    <>
      <div className="editor-bar">
        <BackButton onClick={() => navigate({})}>All decks</BackButton>
        <span className="grow" />
        <Button
          variant="quiet"
          icon={RotateCcw}
          aria-disabled={reset.length === 0}
          onClick={() => void edit({ op: "all", edits: reset })}
        >
          Usual rules
        </Button>
      </div>
      <div className="page house-rules">
        <Section className="panel" title="House rules" icon={Gavel} about="Your cards and decks are checked by these.">
          <Form form={form} />
          <OtherProblems target={form.id} fields={form.fields} />
          {changes.length > 0 && (
            <Notice>
              <strong>What you have changed</strong>
              <ul>
                {changes.map((change) => (
                  <li key={change}>
                    <Prose text={capitalize(change)} />
                  </li>
                ))}
              </ul>
            </Notice>
          )}
        </Section>
        {rules.length > 0 && (
          <Section className="panel" title="Rules that count" icon={ListChecks} about="Switch off any that you like.">
            <ul className="rule-switches">
              {rules.map(({ code, says, ignored }) => (
                <li key={code}>
                  <Switch
                    label={<Prose text={says} />}
                    value={!ignored}
                    onChange={(on) => edit({ op: "ignoreRule", code, ignored: !on })}
                  />
                </li>
              ))}
            </ul>
          </Section>
        )}
      </div>
    </>
  );
}
