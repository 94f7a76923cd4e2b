import { CoreFailure, type CallOptions, type CoreClient } from "../core/client";

/** How many characters of SVG to keep. Faces with photographs are large, so a count would say little. */
const BUDGET = 120_000_000;

/** Drawn faces as blob URLs for <img>. An id is a fingerprint of the drawing, so an entry is never out of date. */
export class FaceCache {
  private readonly entries = new Map<string, { url: string; size: number }>();
  private readonly failures = new Map<string, CoreFailure>();
  private size = 0;

  constructor(private readonly core: CoreClient) {}

  peek(id: string): string | undefined {
    const entry = this.entries.get(id);
    // A map keeps the order of insertion, so this makes the entry the last to be dropped.
    if (entry && this.entries.delete(id)) this.entries.set(id, entry);
    return entry?.url;
  }

  async load(id: string, options: CallOptions): Promise<string> {
    const failure = this.failures.get(id);
    if (failure) throw failure;
    try {
      return this.peek(id) ?? this.keep(id, await this.core.call("face", { id }, options));
    } catch (error) {
      if (error instanceof CoreFailure) this.failures.set(id, error);
      throw error;
    }
  }

  clear(): void {
    this.shrinkTo(0);
  }

  private keep(id: string, svg: string): string {
    const known = this.peek(id);
    if (known) return known;
    this.shrinkTo(BUDGET - svg.length);
    const url = svgUrl(svg);
    this.entries.set(id, { url, size: svg.length });
    this.size += svg.length;
    return url;
  }

  private shrinkTo(size: number): void {
    for (const [id, entry] of this.entries) {
      if (this.size <= size) return;
      URL.revokeObjectURL(entry.url);
      this.entries.delete(id);
      this.size -= entry.size;
    }
  }
}

export function svgUrl(svg: string): string {
  return URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}
