import { type ReactElement, useEffect, useState } from "react";
import { callApart } from "../../core/apart";
import type { Args, CallName, Progress as Done, Result } from "../../core/protocol";
import { report } from "../../project";
import { useSession } from "../../project/context";
import { Button, capitalize, Dialog, Progress } from "../../ui";

export interface Job {
  title: string;
  control: AbortController;
  progress?: Done;
}

/** Gives null if the user stops the work, or if it fails, which a toast then explains. */
export type Run = <N extends CallName>(title: string, name: N, args: Args<N>) => Promise<Result<N> | null>;

/** Long work on the project, in a worker of its own. It stops when the screen is left. */
export function useJob(): { job: Job | null; run: Run } {
  const { store, connect } = useSession();
  const [job, setJob] = useState<Job | null>(null);
  const control = job?.control;
  useEffect(() => () => control?.abort(), [control]);

  const run: Run = async (title, name, args) => {
    const started = { title, control: new AbortController() };
    setJob(started);
    await store.settled();
    const result = await callApart(connect, store.state.files, name, args, {
      signal: started.control.signal,
      onProgress: (progress) => setJob({ ...started, progress }),
    }).catch(report);
    setJob(null);
    return result;
  };
  return { job, run };
}

export function JobDialog({ job: { title, control, progress } }: { job: Job }): ReactElement {
  const stop = (): void => control.abort();
  const { doing = "getting ready", done = 0, total = 0 } = progress ?? {};
  return (
    <Dialog title={title} size="small" onClose={stop} actions={<Button onClick={stop}>Stop</Button>}>
      <div className="stack tight">
        <Progress label={title} value={total > 0 ? done / total : 0} />
        <p className="muted">
          {capitalize(doing)}
          {total > 1 ? `: ${done} of ${total}` : "…"}
        </p>
      </div>
    </Dialog>
  );
}
