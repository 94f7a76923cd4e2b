import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { CoreClient } from "../../core/client";

/** How many characters are coloured on each side of what shows. The rest of a long file waits until it is near. */
const MARGIN = 10_000;

const setColors = StateEffect.define<DecorationSet>();

/** The old colours move with the text until the new ones come. */
const colors = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(setColors))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Colours a card file as the core reads it. */
export function highlighting(core: CoreClient): Extension {
  const plugin = ViewPlugin.define((view) => {
    let control = new AbortController();
    async function ask(): Promise<void> {
      control.abort();
      const { signal } = (control = new AbortController());
      const { doc } = view.state;
      const start = doc.lineAt(Math.max(0, view.viewport.from - MARGIN)).from;
      const text = doc.sliceString(start, view.viewport.to + MARGIN);
      const spans = await core.call("highlight", { text }, { signal }).catch(() => null);
      if (!spans || signal.aborted) return;
      const marks = spans
        .filter(({ from, to }) => from < to)
        .map(({ from, to, style }) => Decoration.mark({ class: `code-${style}` }).range(start + from, start + to));
      view.dispatch({ effects: setColors.of(Decoration.set(marks, true)) });
    }
    void ask();
    return {
      update: (update: ViewUpdate) => void ((update.docChanged || update.viewportChanged) && ask()),
      destroy: () => control.abort(),
    };
  });
  return [colors, plugin];
}
