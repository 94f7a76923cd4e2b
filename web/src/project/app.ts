import type { Project, Starter } from "../../generated/types";
import { callApart } from "../core/apart";
import { CoreClient } from "../core/client";
import { toList, toMap } from "../core/files";
import type { Connect } from "../core/protocol";
import { listFolder, type Listing, readAll } from "../storage/disk";
import { download } from "../storage/download";
import { Library, storageProblem, unstored } from "../storage/library";
import { toast } from "../ui/toast";
import { Observable } from "./observable";
import { currentRoute, navigate, subscribeToRoute } from "./route";
import { Session } from "./session";

export const MAIN = "main.cards";

interface AppState {
  session: Session | null;
  /** Whether dropped or picked files are being read. */
  opening: boolean;
  starters: Starter[];
}

/** Opens, makes and closes projects, as the address asks. */
export class App extends Observable<AppState> {
  readonly library = new Library();
  /** A core with no project, for the start page. */
  readonly core: CoreClient;
  /** Projects that were left while the browser's store was failing. They last as long as the page. */
  private readonly stranded = new Map<string, Session>();
  private switching = Promise.resolve();

  constructor(readonly connect: Connect) {
    super({ session: null, opening: false, starters: [] });
    this.core = new CoreClient(connect);
    subscribeToRoute(() => this.followRoute());
    this.followRoute();
    addEventListener("beforeunload", (event) => {
      if ([this.state.session, ...this.stranded.values()].some((open) => open?.autosave.unsaved))
        event.preventDefault();
    });
    // Pages opened from a file may not hear each other's messages, so a tab also looks when the user comes back.
    addEventListener("focus", () => void this.state.session?.autosave.sync());
  }

  get unsaved(): Session[] {
    return [...this.stranded.values()];
  }

  /** Asks for the games and samples, the first time that they are to be shown. */
  async listStarters(): Promise<void> {
    if (this.state.starters.length === 0) this.set({ starters: await this.core.call("starters", {}) });
  }

  async start(starter: string): Promise<void> {
    if (this.state.opening) return;
    await this.whileOpening(async () => void (await this.create(await this.core.call("starter", { id: starter }))));
  }

  /** Makes a new project of dropped or picked files. */
  async open(listing: Listing): Promise<void> {
    await this.whileOpening(async () => {
      const files = toList(await readAll(listing));
      if (files.length === 0) throw new Error("There are no files in that folder.");
      await this.create(await this.core.call("open", { files }));
    });
  }

  /** Opens a folder and saves in it from now on. One that is no project yet is copied, and stays as it is. */
  async openFolder(handle: FileSystemDirectoryHandle): Promise<void> {
    await this.whileOpening(async () => {
      for (const { id } of await this.library.list().catch(() => [])) {
        const linked = await this.library.extra(id, "folder");
        if (await linked?.handle.isSameEntry(handle)) return navigate({ project: id, screen: "cards" });
      }
      const listing = await listFolder(handle);
      if (listing.has(MAIN)) {
        const files = toList(await readAll(listing));
        return (await this.create({ name: handle.name, files, spreadsheets: [] })).linkFolder(handle);
      }
      await this.open(new Map([...listing].map(([path, file]) => [`${handle.name}/${path}`, file])));
      toast("This is a copy, and your folder stays as it is. To save in a folder, see the project's menu.");
    });
  }

  /** Downloads a project that is not open. */
  async download(id: string): Promise<void> {
    const stored = await this.library.load(id);
    if (!stored) return;
    download(await callApart(this.connect, stored.files, "pack", { name: stored.record.name }));
    await this.library.update(id, { downloaded: Date.now() });
  }

  async duplicate(id: string): Promise<void> {
    const stored = await this.library.load(id);
    if (stored) await this.create({ name: stored.record.name, files: toList(stored.files), spreadsheets: [] });
  }

  private async create({ name, files, spreadsheets }: Project): Promise<Session> {
    const taken = new Set((await this.library.list().catch(() => [])).map((record) => record.name));
    let free = name;
    for (let number = 2; taken.has(free); number++) free = `${name} ${number}`;

    const session = new Session(this.connect, this.library, unstored(free), toMap(files));
    await session.autosave.sync();
    await this.inTurn(() => this.replace(session));
    navigate({ project: session.id, screen: spreadsheets.length > 0 ? "import" : "cards", id: spreadsheets[0] });
    return session;
  }

  private async whileOpening(work: () => Promise<void>): Promise<void> {
    this.set({ opening: true });
    try {
      await work();
    } finally {
      this.set({ opening: false });
    }
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    return (this.switching = this.switching.then(work));
  }

  private followRoute(): void {
    void this.inTurn(async () => {
      const { project } = currentRoute();
      if (project === (this.state.session?.id ?? null)) return;
      const session = project === null ? null : (this.stranded.get(project) ?? (await this.load(project)));
      await this.replace(session);
      if (project && !session) navigate({ project: null }, { replace: true });
    });
  }

  private async load(id: string): Promise<Session | null> {
    try {
      const stored = await this.library.load(id);
      if (stored) return new Session(this.connect, this.library, stored);
      toast("That project is not in this browser. To bring one over, download a copy of it and drop that here.");
    } catch (error) {
      toast(storageProblem(error), { tone: "error" });
    }
    return null;
  }

  private async replace(session: Session | null): Promise<void> {
    const old = this.state.session;
    if (old) {
      await old.autosave.checkpoint();
      if (old.autosave.unsaved) this.stranded.set(old.id, old);
      else await old.close();
    }
    if (session) {
      this.stranded.delete(session.id);
      // The start page's worker is not needed now, and holds whatever was last dropped.
      this.core.stop();
    }
    this.set({ session });
  }
}
