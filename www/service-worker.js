// Keeps the site for offline use. Every file but the page has its content's hash in its name, so
// a page can never meet a file of another version.

/* global VERSION, FILES */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `edgebook ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;
const SLOW_NETWORK_MS = 3000;

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

/** @param {string | Request} request */
async function cached(request) {
  for (const cacheName of [CACHE, ...(await ownCaches())]) {
    const response = await caches.match(request, { cacheName });
    if (response) return response;
  }
  return undefined;
}

async function install() {
  const page = await fetch("index.html", { cache: "no-cache" });
  const html = await page.text();
  if (!html.includes(VERSION)) throw new Error("the site is being republished");
  const cache = await caches.open(CACHE);
  const keep = async (/** @type {string} */ file) => {
    const known = await cached(file);
    await (known ? cache.put(file, known) : cache.add(file));
  };
  await Promise.all(FILES.map(keep));
  await cache.put("index.html", new Response(html, { headers: { "content-type": "text/html" } }));
  await worker.skipWaiting();
}

/** The version before this one stays, for tabs that still show it. */
async function activate() {
  const older = (await ownCaches()).filter((name) => name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function newestPage(request) {
  const network = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  /** @type {Promise<undefined>} */
  const slow = new Promise((resolve) => setTimeout(resolve, SLOW_NETWORK_MS));
  const response = await Promise.race([network.catch(() => undefined), slow]);
  return response && response.status < 500 ? response : ((await cached("index.html")) ?? network);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { scope } = worker.registration;
  const address = request.url.split(/[?#]/)[0];
  if (request.mode === "navigate" && [scope, `${scope}index.html`].includes(address)) {
    event.respondWith(newestPage(request));
  } else if (address.startsWith(`${scope}assets/`)) {
    event.respondWith(cached(request).then((response) => response ?? fetch(request)));
  }
});
