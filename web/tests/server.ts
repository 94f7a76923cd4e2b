import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const SINGLE_FILE = new URL("../../out/deckpress.html", import.meta.url).href;

const SUB_PATH = "/some/folder";

export interface Site {
  url: string;
  /** Every answer so far, with the length of its body. */
  served: { path: string; bytes: number }[];
  close(): void;
}

/** Serves the built site under a sub-path, and lets it be cached for ten minutes, as GitHub Pages does. */
export async function serve(folder = fileURLToPath(new URL("../../out/app", import.meta.url))): Promise<Site> {
  const files = sirv(folder, {
    dev: true,
    etag: true,
    setHeaders: (response) => response.setHeader("Cache-Control", "max-age=600"),
  });
  const served: Site["served"] = [];
  const server = createServer((request, response) => {
    const path = request.url ?? "";
    const before = request.socket.bytesWritten;
    response.on("finish", () => {
      served.push({ path, bytes: response.statusCode === 304 ? 0 : request.socket.bytesWritten - before });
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
