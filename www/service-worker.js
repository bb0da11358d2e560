// Keeps one whole build of the site, so that it works offline and never mixes two builds.
// `cargo xtask build` fills in the id and the list of files.
const BUILD = "{build}";
const FILES = ["{files}"];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several copies of the site may share an origin, each under its own path.
const family = `lemmary ${worker.registration.scope} `;

worker.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(family + BUILD).then((cache) => cache.addAll(requests)));
});

// A new build takes over only when the last page of the old one has closed.
worker.addEventListener("activate", (event) => {
  const outdated = (/** @type {string} */ name) => name.startsWith(family) && name !== family + BUILD;
  const tidied = caches.keys().then((names) => Promise.all(names.filter(outdated).map((name) => caches.delete(name))));
  event.waitUntil(tidied.then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  const kept = caches.match(url.endsWith("/") ? `${url}index.html` : url, { cacheName: family + BUILD });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
