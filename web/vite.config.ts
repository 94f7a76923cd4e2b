import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { about } from "./tools/about.ts";
import { core } from "./tools/core.ts";
import { library } from "./tools/library.ts";
import { site } from "./tools/site.ts";

export default defineConfig({
  base: "./",
  plugins: [react(), core(), library(), about(), site()],
  build: {
    outDir: "../out/app",
    emptyOutDir: true,
    modulePreload: false,
    // The Brotli decoder goes into the script, so that the single file has it too.
    assetsInlineLimit: (path) => path.endsWith(".wasm") || undefined,
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
  },
  server: { host: "127.0.0.1" },
  preview: { host: "127.0.0.1" },
});
