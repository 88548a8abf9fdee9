// The service worker. The server puts CACHE and CARRIED (the offline pages, and the files they use) above this.

// A sleeping laptop does not refuse a connection, it just never answers.
const PATIENCE_MS = 2500;

addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(CARRIED.files)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  if (CARRIED.files.includes(path)) {
    event.respondWith(caches.match(path).then((kept) => kept ?? fetch(request)));
  } else if (request.mode === "navigate" && !path.startsWith(`${CARRIED.home}api/`)) {
    event.respondWith(page(request, CARRIED.pages[path]));
  }
});

async function takeOver() {
  const owner = (name) => name.replace(/^companion-[0-9a-f]{12}/, "companion-*");
  const old = (await caches.keys()).filter((name) => name !== CACHE && owner(name) === owner(CACHE));
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

// The server always comes first, and no answer of its is kept, so a table is never shown stale.
async function page(request, carried) {
  const fresh = fetch(request).catch(() => null);
  const late = new Promise((resolve) => carried && setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, late]);
  if (response && !(carried && response.status >= 500)) return response;
  return new Response(carried ?? CARRIED.pages.offline, {
    status: carried ? 200 : 503,
    headers: { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": CARRIED.policy },
  });
}
