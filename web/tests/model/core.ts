import { readFileSync } from "node:fs";
import { initSync, Workspace } from "../../generated/core";
import { answer } from "../../src/core/answer";
import type { Connect, Files } from "../../src/core/protocol";

initSync({ module: readFileSync(new URL("../../generated/core_bg.wasm", import.meta.url)) });

/** The real core in this thread. Like a worker, it gets and gives copies, and answers later. */
export const connect: Connect = (receive) => {
  const workspace = new Workspace();
  return {
    send(request) {
      const copy = structuredClone(request);
      setImmediate(() => answer(workspace, copy, (response) => receive(structuredClone(response))));
    },
    close: () => void setImmediate(() => workspace.free()),
  };
};

export function filesOf(texts: Record<string, string>): Files {
  return new Map(Object.entries(texts).map(([path, text]) => [path, new TextEncoder().encode(text)]));
}

export function textsOf(files: Files): Record<string, string> {
  return Object.fromEntries([...files].map(([path, bytes]) => [path, new TextDecoder().decode(bytes)]));
}
