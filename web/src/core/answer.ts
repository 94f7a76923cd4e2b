import type { Workspace } from "../../generated/core";
import type { Request, Response } from "./protocol";

/** Runs one request on the core. */
export function answer(workspace: Workspace, { changes, name, args }: Request): Response {
  try {
    for (const { path, bytes } of changes) {
      if (bytes) workspace.setFile(path, bytes);
      else workspace.removeFile(path);
    }
    return { type: "result", value: workspace.call(name, args) };
  } catch (error) {
    // A panic is a WebAssembly.RuntimeError, and a stack overflow a RangeError. A refusal is a plain Error.
    if (error instanceof Error && error.name !== "Error") return { type: "crashed" };
    return { type: "refused", message: error instanceof Error ? error.message : String(error) };
  }
}
