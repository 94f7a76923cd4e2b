import { callApart } from "../core/apart";
import type { Connect, Files } from "../core/protocol";
import { Autosave } from "../storage/autosave";
import type { FolderRecord } from "../storage/database";
import { download } from "../storage/download";
import { FolderLink } from "../storage/folder";
import type { Library, Stored } from "../storage/library";
import { toast } from "../ui/toast";
import { FaceCache } from "./faces";
import { Observable } from "./observable";
import { currentRoute, navigate } from "./route";
import { ProjectStore } from "./store";

/** How long the first card must stay the same, in milliseconds, before it is stored as the project's cover. */
const COVER_DELAY = 1500;

/** A project that is open in this tab, with all that looks after it. */
export class Session extends Observable<{ folder: FolderLink | null }> {
  readonly store: ProjectStore;
  readonly faces: FaceCache;
  readonly autosave: Autosave;
  private cover: { face?: string; timer?: ReturnType<typeof setTimeout>; saved?: Promise<void> } = {};

  constructor(
    readonly connect: Connect,
    readonly library: Library,
    stored: Stored,
    files: Files = stored.files,
  ) {
    super({ folder: null });
    this.store = new ProjectStore(connect, files, () => location.hash);
    this.faces = new FaceCache(this.store.core);
    this.autosave = new Autosave(library, this.store, stored, () => this.becameCopy());
    this.store.subscribe(() => this.watchCover());
    // Firefox puts the question to the user, so it waits until there is work to keep.
    const unsubscribe = this.store.subscribe(() => {
      if (!this.store.state.canUndo) return;
      unsubscribe();
      void this.persistent();
    });
    library.extra(this.id, "folder").then((record) => record && this.follow(record), ignore);
  }

  get id(): string {
    return this.autosave.state.record.id;
  }

  get name(): string {
    return this.autosave.state.record.name;
  }

  /** Downloads the project as a zip. Another worker packs it, so it works even while the files crash this one. */
  async download(): Promise<void> {
    await this.store.settled();
    download(await callApart(this.connect, this.store.state.files, "pack", { name: this.name }));
    await this.autosave.update({ downloaded: Date.now() });
  }

  /** Asks the browser not to clear its store when it is short of room, and gives its answer. */
  async persistent(): Promise<boolean> {
    return "storage" in navigator && (await navigator.storage.persist().catch(() => false));
  }

  /** From now on, saves in this folder too, and follows changes to it. With null, stops doing so. */
  async linkFolder(handle: FileSystemDirectoryHandle | null): Promise<void> {
    await this.state.folder?.close();
    const record = handle && { handle, agreed: new Map<string, string>() };
    if (record) this.follow(record);
    else this.set({ folder: null });
    await this.library.setExtra(this.id, "folder", record).catch(ignore);
  }

  async close(): Promise<void> {
    await this.autosave.close();
    await this.state.folder?.close();
    await this.saveCover();
    this.store.core.stop();
    this.faces.clear();
  }

  private follow(record: FolderRecord): void {
    const { id } = this;
    const host = {
      remember: () => this.library.setExtra(id, "folder", record).catch(ignore),
      checkpoint: () => this.autosave.checkpoint(),
      onClash: (paths: string[]) =>
        toast(
          `${paths.join(", ")} changed both here and in the folder. You now see the folder's. ` +
            "Yours is under “Earlier versions”.",
          { tone: "error" },
        ),
    };
    this.set({ folder: new FolderLink(record, this.store, host, id) });
  }

  private becameCopy(): void {
    void this.state.folder?.close();
    this.set({ folder: null });
    this.cover = {};
    if (currentRoute().project) navigate({ ...currentRoute(), project: this.id }, { replace: true });
    toast(`Another tab changed this project at the same moment. To keep both, this tab goes on as “${this.name}”.`, {
      tone: "error",
    });
  }

  private watchCover(): void {
    const face = this.store.state.view?.cards[0]?.front;
    if (face === this.cover.face) return;
    clearTimeout(this.cover.timer);
    this.cover = { face, timer: setTimeout(() => void this.saveCover(), COVER_DELAY) };
  }

  /** Ends when the cover is stored, also if that had already begun. */
  private async saveCover(): Promise<void> {
    const { face, timer } = this.cover;
    clearTimeout(timer);
    if (timer !== undefined && !this.store.state.failure) this.cover = { face, saved: this.storeCover(face) };
    await this.cover.saved;
  }

  private async storeCover(face: string | undefined): Promise<void> {
    try {
      const svg = face ? await this.store.core.call("face", { id: face }, { background: true }) : null;
      await this.library.setExtra(this.id, "cover", svg);
    } catch {
      // The start page shows a plain card for a project that has no cover.
    }
  }
}

/** For what is kept beside a project: if the browser's store fails, saving the project itself says so. */
function ignore(): void {}
