import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

/** Finishes the built site with its policy and service worker, and writes the single file beside it. */
export function site(): Plugin {
  return {
    name: "deckpress-site",
    apply: "build",
    writeBundle({ dir = "" }) {
      const read = (path: string): Buffer => readFileSync(join(dir, path));
      const page = read("index.html").toString();
      writeFileSync(join(dir, "../deckpress.html"), singleFile(page, read));
      writeFileSync(join(dir, "index.html"), withPolicy(page, "'self'", "'self'"));

      const paths = readdirSync(dir, { recursive: true, encoding: "utf8" })
        .filter((path) => statSync(join(dir, path)).isFile())
        .map((path) => path.replaceAll("\\", "/"))
        .sort();
      const version = sha256(Buffer.concat(paths.map(read)));
      const worker = readFileSync(new URL("service-worker.js", import.meta.url), "utf8");
      writeFileSync(join(dir, "sw.js"), `const BUILD = ${JSON.stringify({ version, paths })};\n${worker}`);
    },
  };
}

const sha256 = (data: string | Buffer): string => createHash("sha256").update(data).digest("base64");

/** The page runs only its own script and reaches no other host. CodeMirror needs the inline styles. */
function withPolicy(page: string, scripts: string, own: string): string {
  const policy = [
    "default-src 'none'",
    `script-src ${scripts} 'wasm-unsafe-eval'`,
    `worker-src ${own} blob:`,
    `connect-src ${own} data:`,
    `manifest-src ${own}`,
    `style-src ${own} 'unsafe-inline'`,
    `font-src ${own} data:`,
    `img-src ${own} data: blob:`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return page.replace(/<meta charset.*?>/, `$&\n    <meta http-equiv="Content-Security-Policy" content="${policy}" />`);
}

/** The same page, with everything that it loads written into it. */
function singleFile(page: string, read: (path: string) => Buffer): string {
  const dataUrl = (path: string, type: string): string => `data:${type};base64,${read(path).toString("base64")}`;
  const [scriptTag = "", scriptPath = ""] = /<script .*?src="(.+?)"><\/script>/.exec(page) ?? [];
  // Either of these would end the element early, or keep it from ending.
  const script = read(scriptPath)
    .toString()
    .replace(/<(?=\/script|!--)/gi, "\\x3c");
  const style = (path: string): string =>
    read(path)
      .toString()
      .replace(/url\(\.\/(.+?\.woff2)\)/g, (_, font: string) => `url(${dataUrl(`assets/${font}`, "font/woff2")})`);

  return withPolicy(page, `'sha256-${sha256(script)}'`, "data:")
    .replace(/ *<link rel="(manifest|apple-touch-icon)".*\n/g, "")
    .replace(/\.\/(assets\/\S+\.svg)/, (_, path: string) => dataUrl(path, "image/svg+xml"))
    .replace(/\.\/(assets\/\S+\.(?:bin|pack))/g, (_, path: string) => dataUrl(path, "application/octet-stream"))
    .replace(/<link rel="stylesheet".*?href="(.+?)">/, (_, path: string) => `<style>${style(path)}</style>`)
    .replace(scriptTag, () => `<script type="module">${script}</script>`);
}
