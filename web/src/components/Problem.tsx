import { WandSparkles } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { DiagnosticView } from "../../generated/types";
import { useActions } from "../project";
import { Button, Notice, Prose, capitalize } from "../ui";

interface ProblemProps {
  problem: DiagnosticView;
  /** The id of the control that it is about. */
  control?: string;
  /** More buttons, after the fixes. */
  children?: ReactNode;
}

/** What is wrong, with each fix as a button. Help that says what to type gives way to those buttons. */
export function Problem({ problem, control, children }: ProblemProps): ReactElement {
  const { edit } = useActions();
  const { severity, message, help, fixes } = problem;
  const buttons = fixes.map(({ id, title }) => (
    <FixButton key={id} title={title} control={control} onClick={() => edit({ op: "fix", id })} />
  ));
  return (
    <Notice
      tone={severity}
      className="problem"
      actions={
        buttons.length > 0 || children ? (
          <>
            {buttons}
            {children}
          </>
        ) : null
      }
    >
      <strong>
        <Prose text={capitalize(message)} />
      </strong>
      {help && !(fixes.length > 0 && help.includes("`")) && (
        <p>
          <Prose text={capitalize(help)} />
        </p>
      )}
    </Notice>
  );
}

/** Some problems, one under another; nothing if there are none. */
export function Problems({ problems }: { problems: readonly DiagnosticView[] }): ReactElement | null {
  if (problems.length === 0) return null;
  return (
    <div className="stack tight problems">
      {problems.map((problem, index) => (
        <Problem key={index} problem={problem} />
      ))}
    </div>
  );
}

interface FixButtonProps {
  title: string;
  control?: string;
  onClick: () => unknown;
}

/** The button goes when its problem does, so it hands a keyboard's focus to the control that it mends. */
export function FixButton({ title, control = "", onClick }: FixButtonProps): ReactElement {
  return (
    <Button
      size="small"
      icon={WandSparkles}
      onClick={({ detail: clicks }) => {
        onClick();
        if (clicks === 0) document.getElementById(control)?.focus();
      }}
    >
      <span>
        <Prose text={capitalize(title)} />
      </span>
    </Button>
  );
}
