import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { classes } from "./classes";
import "./feedback.css";

export type Tone = "error" | "warning" | "note" | "good";

const ICONS: Record<Tone, LucideIcon> = {
  error: CircleAlert,
  warning: TriangleAlert,
  note: Info,
  good: CircleCheck,
};

interface NoticeProps {
  tone?: Tone;
  icon?: LucideIcon;
  /** Buttons under the words. */
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A few words in a coloured box. */
export function Notice({ tone = "note", icon, actions, className, children }: NoticeProps): ReactElement {
  const Icon = icon ?? ICONS[tone];
  return (
    <div className={classes("notice", `tone-${tone}`, className)}>
      <Icon size={20} aria-hidden />
      <div className="notice-body">
        <div>{children}</div>
        {actions && <div className="row wrap">{actions}</div>}
      </div>
    </div>
  );
}

/** A word or a number in a pill. With a tone, it has that tone's icon. */
export function Badge({ tone, children }: { tone?: Tone; children: ReactNode }): ReactElement {
  const Icon = tone && ICONS[tone];
  return (
    <span className={classes("badge", tone && `tone-${tone}`)}>
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </span>
  );
}

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** The way on, as one or two buttons. */
  actions?: ReactNode;
  children?: ReactNode;
}

/** What a screen shows when it has nothing: three fanned cards, a few words and the way on. */
export function EmptyState({ icon: Icon, title, actions, children }: EmptyStateProps): ReactElement {
  return (
    <div className="empty-state">
      <div className="fan" aria-hidden>
        <span />
        <span />
        <span>
          <Icon size={34} />
        </span>
      </div>
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {actions && <div className="row wrap">{actions}</div>}
    </div>
  );
}

export function Spinner({ label }: { label: string }): ReactElement {
  return <span className="spinner" role="progressbar" aria-label={label} />;
}

/** A bar that fills as `value` goes from 0 to 1. */
export function Progress({ label, value }: { label: string; value: number }): ReactElement {
  return <progress className="progress" aria-label={label} value={value} />;
}
