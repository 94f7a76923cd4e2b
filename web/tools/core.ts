import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

const WASM = new URL("../generated/core_bg.wasm", import.meta.url);

/**
 * Ships the WebAssembly core gzipped, whatever the server does, and names it in a <meta> tag with its size.
 * The page unpacks it (src/core/load.ts), so the progress bar is exact and the single file needs no other code.
 */
export function core(): Plugin {
  const pack = (): Buffer => gzipSync(readFileSync(WASM));
  let packed: Buffer;
  return {
    name: "deckpress-core",
    configureServer(server) {
      server.middlewares.use("/core.bin", (_request, response) => response.end(packed));
    },
    buildEnd(error) {
      if (error || this.environment.mode !== "build") return;
      packed = pack();
      this.emitFile({ type: "asset", name: "core.bin", source: packed });
    },
    transformIndexHtml(_html, { bundle }) {
      if (!bundle) packed = pack();
      const path = Object.keys(bundle ?? {}).find((name) => name.endsWith(".bin")) ?? "core.bin";
      const attrs = { name: "deckpress-core", content: `./${path}`, "data-size": String(packed.length) };
      return [{ tag: "meta", attrs, injectTo: "head" }];
    },
  };
}
