// The service worker. The server puts DIGEST and CARRIED (the offline pages, the files they use, and the
// first part of each of the app's own addresses) above this.

// A static site does not know where it is published, so its addresses are relative to this script.
const pathOf = (address) => new URL(address || ".", location).pathname;
const HOME = pathOf(".");
const FILES = CARRIED.files.map(pathOf);
const PAGES = new Map(Object.entries(CARRIED.pages).map(([address, html]) => [pathOf(address), html]));
// The origin may have other apps, or other copies of this one.
const CACHE = `companion-${DIGEST}${HOME.slice(0, -1)}`;

// A sleeping laptop does not refuse a connection, it just never answers.
const PATIENCE_MS = 2500;
// A page that is later than this may only be slow, so the server is asked whether it is there.
const LATE_MS = 1000;
// A game that was opened before an update goes on using its own release's files.
const EARLIER_CACHES_KEPT = 3;

addEventListener("install", (event) => {
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll(FILES))
      .then(() => skipWaiting()),
  );
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  const folder = path.replace(/index\.html$/, "");
  const carried = PAGES.get(folder) ?? PAGES.get(folder.replace(/\/$/, ""));
  if (path.startsWith(`${HOME}static/`)) {
    // Each release's files have addresses of their own, so whichever cache has one has the right one.
    event.respondWith(caches.match(path).then((kept) => kept ?? fetch(request)));
  } else if (
    request.mode === "navigate" &&
    (carried || CARRIED.folders.includes(path.slice(HOME.length).split("/")[0]))
  ) {
    event.respondWith(page(request, carried));
  }
});

async function takeOver() {
  const owner = (name) => name.replace(/^companion-[0-9a-f]{12}/, "companion-*");
  const old = (await caches.keys()).filter((name) => name !== CACHE && owner(name) === owner(CACHE));
  // The names come oldest first.
  await Promise.all(old.slice(0, -EARLIER_CACHES_KEPT).map((name) => caches.delete(name)));
  await clients.claim();
}

// A proxy's error or a sign-in page is no answer.
// A static host sends no header of ours, so there the page itself must say.
async function isOurs(response, carried) {
  if (response.type === "opaqueredirect") return true;
  if (carried && response.status >= 500) return false;
  return (
    response.headers.has("Companion-Release") ||
    (Boolean(carried) && (await response.clone().text()).includes(" data-release="))
  );
}

const after = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Settles once the server has stopped answering, or `fresh` has arrived.
async function silence(fresh) {
  const arrived = fresh.then(() => true);
  while (!(await Promise.race([arrived, after(LATE_MS)]))) {
    const answers = fetch(`${HOME}healthz`).then(
      () => true,
      () => false,
    );
    if (!(await Promise.race([answers, after(PATIENCE_MS)]))) return;
  }
}

// The server always comes first, and no answer of its is kept, so a table is never shown stale.
async function page(request, carried) {
  const fresh = fetch(request)
    .then(async (response) => (await isOurs(response, carried)) && response)
    .catch(() => null);
  const response = await Promise.race([fresh, carried ? after(PATIENCE_MS) : silence(fresh)]);
  if (response) return response;
  return new Response(carried ?? CARRIED.otherwise, {
    status: carried ? 200 : 503,
    headers: { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": CARRIED.policy },
  });
}
