// The service worker. The site is one page, so the latest copy that arrived whole is all there is to keep.
const PAGE = self.registration.scope;
const CACHE = `warpscope ${PAGE}`;
// How long a slow network may hold up a page that is in the cache.
const PATIENCE_MS = 2500;

async function refresh() {
  const response = await fetch(PAGE, { cache: "no-cache" });
  // A lecture hall's login page must not take the site's place.
  if (
    !response.ok ||
    response.redirected ||
    !(await response.clone().text()).includes('id="program"')
  )
    throw new Error("not the site");
  await (await caches.open(CACHE)).put(PAGE, response.clone()).catch(() => {});
  return response;
}

async function answer(request, fresh) {
  const cached = await caches.match(PAGE, { cacheName: CACHE });
  if (!cached) return fresh.catch(() => fetch(request));
  return Promise.race([
    fresh.catch(() => cached),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, cached)),
  ]);
}

self.addEventListener("install", (event) =>
  event.waitUntil(refresh().then(() => self.skipWaiting())),
);
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  if (
    event.request.mode !== "navigate" ||
    ![PAGE, `${PAGE}index.html`].includes(event.request.url.split(/[?#]/)[0])
  )
    return;
  const fresh = refresh();
  event.waitUntil(fresh.catch(() => {}));
  event.respondWith(answer(event.request, fresh));
});
