import type { Workspace } from "../../generated/core";
import type { Request, Response } from "./protocol";

/** Runs one request on the core. The last response that it sends is the outcome. */
export function answer(workspace: Workspace, request: Request, send: (response: Response) => void): void {
  const report = (doing: string, done: number, total: number): void =>
    send({ type: "progress", progress: { doing, done, total } });
  try {
    for (const { path, bytes } of request.changes) {
      if (bytes) workspace.setFile(path, bytes);
      else workspace.removeFile(path);
    }
    send({ type: "result", value: workspace.call(request.name, request.args, request.reportsProgress ? report : null) });
  } catch (error) {
    // A panic is a WebAssembly.RuntimeError, and a stack overflow a RangeError. A refusal is a plain Error.
    if (error instanceof Error && error.name !== "Error") send({ type: "crashed" });
    else send({ type: "refused", message: error instanceof Error ? error.message : String(error) });
  }
}
