// The service worker, which lets the page open with no network. The site's builder fills in VERSION and FILES.
//
// The network comes first, so a new release is seen at once. The copies are made together, so they are of one release.

const VERSION = "";
const FILES = [];
/** Several sites may share an origin, and so its caches. */
const PREFIX = `corelife ${registration.scope} `;
const CACHE = PREFIX + VERSION;
const MANUAL = `${registration.scope}manual/`;

addEventListener("install", (event) => {
  const requests = FILES.map((name) => new Request(name, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== CACHE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => clients.claim()));
});

async function answer(event) {
  const { request } = event;
  const cache = await caches.open(CACHE);
  try {
    const response = await fetch(request);
    // The manual's pages are kept as they are read.
    if (response.status === 200 && request.url.startsWith(MANUAL)) event.waitUntil(cache.put(request, response.clone()));
    return response;
  } catch {
    const name = request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
    return (await cache.match(name, { ignoreSearch: true, ignoreVary: true })) ?? Response.error();
  }
}

addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(registration.scope)) event.respondWith(answer(event));
});
