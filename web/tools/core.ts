import { readFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";
import type { Plugin } from "vite";

const WASM = new URL("../generated/core_bg.wasm", import.meta.url);

/**
 * Ships the WebAssembly core packed, whatever the server does, and names it in a <meta> tag with its size.
 * The page unpacks it (src/core/load.ts), so the progress bar is exact and the single file needs no other code.
 * It is Brotli, a third smaller than gzip, because its long window finds what the fonts and the emoji repeat.
 */
export function core(): Plugin {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 6, [constants.BROTLI_PARAM_LGWIN]: 24 };
  const pack = (): Buffer => brotliCompressSync(readFileSync(WASM), { params });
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
