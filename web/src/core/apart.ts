import { type CallOptions, CoreClient } from "./client";
import type { Args, CallName, Connect, Files, Result } from "./protocol";

/** Runs a long call in a worker of its own, with no time limit. Its signal stops it at any moment. */
export async function callApart<N extends CallName>(
  connect: Connect,
  files: Files,
  name: N,
  args: Args<N>,
  options: CallOptions = {},
): Promise<Result<N>> {
  const core = new CoreClient(connect, () => files, null);
  options.signal?.addEventListener("abort", () => core.stop());
  try {
    return await core.call(name, args, options);
  } finally {
    core.stop();
  }
}
