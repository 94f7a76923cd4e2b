/** The worker. Its first message is the compiled core, and every later one a request. */
import init, { Workspace } from "../../generated/core";
import { answer } from "./answer";
import type { Request, Response } from "./protocol";

let workspace: Promise<Workspace> | undefined;

const send = (response: Response): void => self.postMessage(response);

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (workspace) workspace.then((ready) => answer(ready, data as Request, send)).catch(() => send({ type: "crashed" }));
  else workspace = init({ module_or_path: data }).then(() => new Workspace());
};
