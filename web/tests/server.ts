import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import sirv from "sirv";

export const SINGLE_FILE = new URL("../../out/deckpress.html", import.meta.url).href;

const SUB_PATH = "/some/folder";

export interface Site {
  url: string;
  /** Every request so far, with the size of what was sent for it once that is gzipped. */
  served: { path: string; bytes: () => number }[];
  close(): void;
}

/** Serves the built site under a sub-path, and lets it be cached for ten minutes, as GitHub Pages does. */
export async function serve(): Promise<Site> {
  const folder = fileURLToPath(new URL("../../out/app", import.meta.url));
  const files = sirv(folder, { etag: true, maxAge: 600 });
  const served: Site["served"] = [];
  const server = createServer((request, response) => {
    const path = request.url ?? "";
    const file = join(folder, path.slice(SUB_PATH.length).replace(/\/$/, "/index.html"));
    response.on("finish", () => {
      const sent = response.statusCode === 200;
      served.push({ path, bytes: () => (sent ? gzipSync(readFileSync(file)).length : 0) });
    });
    if (!path.startsWith(`${SUB_PATH}/`)) return void response.writeHead(404).end();
    request.url = path.slice(SUB_PATH.length);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}/`,
    served,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** How many bytes were downloaded since this was last asked. */
export function downloaded({ served }: Site): number {
  return served.splice(0).reduce((sum, { bytes }) => sum + bytes(), 0);
}
