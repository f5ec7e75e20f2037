// Keeps the site's files, so that it works offline after one visit. `SITE` is put before this when the site is written.
/// <reference lib="webworker" />
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const prefix = `deckcheck ${worker.registration.scope} `;
const address = (/** @type {string} */ name) => new URL(name, worker.location.href).href;
const own = ["./", ...SITE.own].map(address);
const runtime = SITE.runtime.map(address);

worker.addEventListener("install", (event) => {
  const requests = [...own.map((each) => new Request(each, { cache: "no-cache" })), ...runtime];
  event.waitUntil(
    caches
      .open(prefix + SITE.version)
      .then((cache) => cache.addAll(requests))
      .then(() => worker.skipWaiting()),
  );
});

worker.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(prefix) && name !== prefix + SITE.version;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "");
  const stored = () => caches.match(url, { cacheName: prefix + SITE.version, ignoreVary: true });
  if (runtime.includes(url)) {
    event.respondWith(stored().then((found) => found ?? fetch(event.request)));
  } else if (own.includes(url)) {
    // The network comes first, so that nobody checks against rules that the organizer has since changed.
    const fresh = fetch(url, { cache: "no-cache", redirect: event.request.redirect });
    event.respondWith(fresh.catch(async () => (await stored()) ?? Response.error()));
  }
});
