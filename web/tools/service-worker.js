// Keeps the whole site in the browser, so that it runs offline and a second visit downloads nothing.
// The libraries of icons and fonts are large, so each is kept only once the page has asked for it.
// The build puts BUILD before this text. A new build is fetched in the background, and shows on the next visit.
/* global BUILD, self, caches, fetch, URL */

// Several copies of the site may share a host.
const PREFIX = `deckpress ${self.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

const isLibrary = (path) => path.endsWith(".pack");

async function install() {
  const cache = await caches.open(CACHE);
  for (const path of BUILD.paths) {
    if (isLibrary(path) && !(await caches.match(path))) continue;
    // The name of an asset changes with its content, so any copy of it is right.
    const response = path.startsWith("assets/")
      ? ((await caches.match(path)) ?? (await fetch(path, { cache: "force-cache" })))
      : await fetch(path === "index.html" ? "./" : path, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${path} could not be fetched`);
    await cache.put(path, response);
  }
  await self.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await self.clients.claim();
}

async function respond(request) {
  const url = new URL(request.url);
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  const kept = await caches.match(url, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && isLibrary(url.pathname)) {
    const copy = response.clone();
    // With no room to keep it, it still serves this visit.
    await (await caches.open(CACHE)).put(url, copy).catch(() => {});
  }
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
