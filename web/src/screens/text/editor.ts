/** CodeMirror, tied to one file of the project. */
import { autocompletion, closeBrackets, closeBracketsKeymap, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { indentService } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import type { DiagnosticView } from "../../../generated/types";
import { CoreFailure, wasStopped } from "../../core/client";
import type { Files } from "../../core/protocol";
import { report } from "../../project";
import type { ProjectStore } from "../../project/store";
import { capitalize } from "../../ui";
import { highlighting } from "./highlighting";

export interface EditorEvents {
  /** The cursor has moved, or the project's view has caught up with the text. Ranges of the view hold now. */
  onCursor(offset: number): void;
  /** Why the text could not be read or saved, or null once it could. */
  onProblem(message: string | null): void;
}

/** Marks a change that came from the project, and need not be written back. */
const fromProject = Annotation.define<boolean>();

const indentAfterBrace = indentService.of((context, at) => {
  const before = context.state.sliceDoc(context.state.doc.lineAt(at).from, at);
  return context.countColumn(before, before.search(/\S|$/)) + (/\{\s*$/.test(before) ? context.unit : 0);
});

/** Typing shows at once and is written in the background. Changes from elsewhere, undo among them, come back in. */
export class FileEditor {
  readonly view: EditorView;
  private readonly unsubscribe: () => void;
  private writing = 0;
  /** The bytes of the file that the text is known to equal. */
  private shown: Uint8Array | undefined;
  private asked: Uint8Array | undefined;
  private marked: Files | null = null;
  private closed = false;

  constructor(
    parent: HTMLElement,
    private readonly store: ProjectStore,
    private readonly path: string,
    { text, bytes, cards }: { text: string; bytes: Uint8Array | undefined; cards: boolean },
    private readonly events: EditorEvents,
  ) {
    const language: Extension = [
      highlighting(store.core),
      autocompletion({ override: [this.complete], icons: false }),
      closeBrackets(),
      indentAfterBrace,
      keymap.of(closeBracketsKeymap),
    ];
    this.shown = bytes;
    this.view = new EditorView({
      parent,
      doc: text,
      extensions: [
        cards ? language : [],
        lintGutter(),
        lineNumbers(),
        highlightActiveLine(),
        search({ top: true }),
        keymap.of([...defaultKeymap, ...searchKeymap, ...lintKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": `Text of ${path}`, tabindex: "0" }),
        // A dropped file joins the project, and is not typed into this one.
        EditorView.domEventHandlers({ drop: (event) => (event.dataTransfer?.files.length ?? 0) > 0 }),
        EditorView.updateListener.of((update) => this.updated(update)),
      ],
    });
    this.unsubscribe = store.subscribe(() => this.follow());
  }

  /** Puts the cursor at an offset, in the middle of the window. */
  goTo(offset: number): void {
    const anchor = Math.min(offset, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }

  close(): void {
    this.closed = true;
    this.unsubscribe();
    this.view.destroy();
  }

  /** Brings the text up to date with the file, and then the marks with the project's problems. */
  follow(): void {
    const { files, viewed, view } = this.store.state;
    const bytes = files.get(this.path);
    if (this.closed || this.writing > 0) return;
    if (bytes !== this.shown) return void (bytes !== this.asked && this.read((this.asked = bytes)));
    if (viewed !== files || this.marked === files) return;
    this.marked = files;
    const problems = view?.diagnostics.filter(({ file, range }) => file === this.path && range) ?? [];
    const marks = problems.map((problem) => this.mark(problem));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
    this.events.onCursor(this.view.state.selection.main.head);
  }

  private updated(update: ViewUpdate): void {
    if (update.docChanged && !update.transactions.some((change) => change.annotation(fromProject))) void this.write();
    else if (update.selectionSet && this.writing === 0) this.events.onCursor(update.state.selection.main.head);
  }

  private async write(): Promise<void> {
    const { store, path } = this;
    const merge = `text/${path}`;
    this.writing++;
    try {
      await store.edit({ op: "write", path, text: this.view.state.doc.toString() }, { merge }).catch((error) => {
        if (!(error instanceof CoreFailure)) throw error;
        // The core only keeps a file's encoding and line ends, and the text matters more.
        return store.write([{ path, bytes: new TextEncoder().encode(this.view.state.doc.toString()) }], { merge });
      });
      this.shown = this.asked = undefined;
      this.events.onProblem(null);
    } catch (error) {
      // The text stays in the editor, so that the user can mend it.
      this.shown = store.state.files.get(path);
      if (!wasStopped(error))
        this.events.onProblem(`This change is not saved. ${capitalize((error as Error).message)}`);
    }
    this.writing--;
    this.follow();
  }

  private async read(bytes: Uint8Array | undefined): Promise<void> {
    const before = this.view.state.doc;
    const text = await this.store.core.call("text", { path: this.path }).catch(() => null);
    if (text === null || this.closed || this.view.state.doc !== before || this.asked !== bytes) return;
    const change = difference(before.toString(), text);
    if (change.from < change.to || change.insert) {
      const selection = { anchor: change.from + change.insert.length };
      this.view.dispatch({ changes: change, selection, scrollIntoView: true, annotations: fromProject.of(true) });
    }
    [this.shown, this.asked, this.marked] = [bytes, undefined, null];
    this.follow();
  }

  private mark({ range, severity, message, help, fixes }: DiagnosticView): Diagnostic {
    const within = (offset = 0): number => Math.min(offset, this.view.state.doc.length);
    const plain = (text: string): string => capitalize(text.replace(/`([^`]+)`/g, "“$1”"));
    return {
      from: within(range?.from),
      to: within(range?.to),
      severity: severity === "note" ? "info" : severity,
      message: help ? `${plain(message)}\n${plain(help)}` : plain(message),
      actions: fixes.map(({ id, title }) => ({
        name: plain(title),
        apply: () => void this.store.edit({ op: "fix", id }).catch(report),
      })),
    };
  }

  private readonly complete: CompletionSource = async (context) => {
    if (!context.explicit && !context.matchBefore(/[\p{L}"-]|: /u)) return null;
    const args = { text: context.state.doc.toString(), offset: context.pos };
    const found = await this.store.core.call("complete", args).catch(() => null);
    const options = found?.options.map(({ label, text, help }) => ({
      label,
      apply: text,
      detail: help.replaceAll("`", ""),
    }));
    return found && options ? { from: found.from, options } : null;
  };
}

/** The one stretch in which two texts differ. */
function difference(old: string, next: string): { from: number; to: number; insert: string } {
  const shortest = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === next[head]) head++;
  while (tail < shortest - head && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: next.slice(head, next.length - tail) };
}
