/** Fetches the libraries of icons and fonts, which tools/library.ts packs, when they are first wanted. */
import { useEffect, useState } from "react";

export type IconPack = { name: string; viewBox: string; body: string }[];
export type FontPack = {
  name: string;
  about: string;
  files: { key: string; path: string; base64: string }[];
  license: string;
}[];

interface Packs {
  icons: IconPack;
  fonts: FontPack;
}

const asked = new Map<keyof Packs, Promise<unknown>>();

async function download(name: keyof Packs): Promise<unknown> {
  const tag = document.querySelector<HTMLMetaElement>(`meta[name="deckpress-${name}"]`);
  const response = await fetch(tag?.content ?? "");
  if (!response.ok || !response.body) throw new Error(`The download failed (${response.status}).`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).json();
}

export interface Pack<T> {
  /** Null while it is on its way, or if it did not come. */
  data: T | null;
  /** Set if it did not come. */
  retry: (() => void) | null;
}

export function usePack<Name extends keyof Packs>(name: Name): Pack<Packs[Name]> {
  const [data, setData] = useState<Packs[Name] | null>(null);
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    if (failed) return;
    const pack = asked.get(name) ?? download(name);
    asked.set(name, pack);
    pack.then(
      (data) => setData(data as Packs[Name]),
      () => {
        asked.delete(name);
        setFailed(true);
      },
    );
  }, [name, failed]);
  return { data, retry: failed ? () => setFailed(false) : null };
}
