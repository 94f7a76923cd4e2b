import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { core } from "./tools/core.ts";

export default defineConfig({
  base: "./",
  plugins: [react(), core()],
  build: { outDir: "../out/app", emptyOutDir: true, modulePreload: false, chunkSizeWarningLimit: 1500 },
  server: { host: "127.0.0.1" },
});
