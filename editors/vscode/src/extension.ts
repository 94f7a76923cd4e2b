// Runs `deckpress lsp` for card files. All that knows about cards is in that program.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";
import { commands, ConfigurationTarget, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;
/** Each start or stop waits for the one before it. */
let last = Promise.resolve();

export function activate(context: ExtensionContext): void {
  context.subscriptions.push(
    commands.registerCommand("deckpress.restart", () => inTurn(restart)),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("deckpress.path")) void inTurn(restart);
    }),
    workspace.onDidChangeWorkspaceFolders(() => inTurn(restart)),
  );
  void inTurn(restart);
}

export function deactivate(): Promise<void> {
  return inTurn(stop);
}

function inTurn(step: () => Promise<void>): Promise<void> {
  last = last.then(step, step);
  return last;
}

async function stop(): Promise<void> {
  const running = client;
  client = undefined;
  await running?.dispose();
}

async function restart(): Promise<void> {
  await stop();
  // Windows puts quotes around a path that is copied.
  const program = settings().get("path", "").replaceAll('"', "").trim() || "deckpress";
  // Windows looks for a program in the present folder first, so that must not be a friend's.
  const cwd = homedir();
  try {
    await promisify(execFile)(program, ["lsp", "--help"], { cwd, timeout: 20_000, windowsHide: true });
  } catch {
    void askForProgram(program);
    return;
  }
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "cards" }));
  client = new LanguageClient("deckpress", { command: program, args: ["lsp"], options: { cwd } }, { documentSelector });
  await client.start();
}

async function askForProgram(tried: string): Promise<void> {
  const message = `To check your cards, I need the deckpress program. "${tried}" is not there, or is too old.`;
  if (!(await window.showWarningMessage(message, "Choose the program"))) return;
  const [chosen] = (await window.showOpenDialog({ title: "Where is deckpress?", openLabel: "Choose" })) ?? [];
  if (chosen) await settings().update("path", chosen.fsPath, ConfigurationTarget.Global);
}

function settings() {
  return workspace.getConfiguration("deckpress");
}
