/**
 * Starts the service worker (tools/service-worker.js), which only the site has. It is handed the core that the page
 * is downloading, since the browser's own cache may refuse a file so large, and it would then come twice.
 */
export function keepForOffline(core: Response): void {
  if (!document.querySelector('link[rel="manifest"]') || !("serviceWorker" in navigator)) return;
  const copy = navigator.serviceWorker.controller ? null : core.clone();
  async function keep(): Promise<void> {
    if (copy) await (await caches.open(`deckpress ${new URL("./", location.href)} download`)).put(copy.url, copy);
    await navigator.serviceWorker.register("./sw.js");
  }
  // Private windows may refuse, and the app works without it.
  keep().catch(() => {});
}
