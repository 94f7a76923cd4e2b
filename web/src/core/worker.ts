/** The worker. Its first message is the compiled core, and every later one a request. */
import init, { Workspace } from "../../generated/core";
import { answer } from "./answer";
import type { Request, Response } from "./protocol";

let workspace: Promise<Workspace> | undefined;

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (!workspace) {
    workspace = init({ module_or_path: data }).then(() => new Workspace());
    return;
  }
  void workspace
    .then((ready) => answer(ready, data as Request))
    .catch((): Response => ({ type: "crashed" }))
    .then((response) => self.postMessage(response));
};
