// The browser's history inside a game: an entry for each screen on the way here, and one more for an open sheet.
// So Back closes a sheet, then retraces the screens, and never leads to a form that has been used.

const GIVE_UP_MS = 1000;

let trail = [...(history.state?.trail?.slice(0, -1) ?? []), location.href];
let covered = Boolean(history.state?.covered);
// The history changes in its own time, so each change waits for the one before.
let work = Promise.resolve();
let arrived;

const openPanel = () => document.querySelector(".panel[open]");
const samePath = (a, b) => new URL(a).pathname === new URL(b).pathname;
export const current = () => trail[trail.length - 1];

async function rewind(steps) {
  await new Promise((resolve) => {
    arrived = resolve;
    history.go(-steps);
    setTimeout(resolve, GIVE_UP_MS);
  });
  arrived = null;
}

function become(wanted) {
  const state = { trail: wanted, covered: Boolean(openPanel()) };
  const growth = wanted.length + state.covered - (trail.length + covered);
  ({ trail, covered } = state);
  work = work
    .then(() => growth < 0 && rewind(-growth))
    .then(() => history[growth > 0 ? "pushState" : "replaceState"](state, "", wanted[wanted.length - 1]))
    // Safari limits how often the address may change; the next change sets it.
    .catch(() => {});
}

const cutAt = (at, url) => become([...trail.slice(0, at), url]);

// The screen shown has a new address.
export const rename = (url) => cutAt(-1, url);

// A link leads back to a screen that is already on the trail, or else adds one.
export function follow(url) {
  const at = trail.findIndex((old) => old === url || (!new URL(url).search && samePath(old, url)));
  cutAt(at < 0 ? trail.length : at, url);
}

// A recorded tap takes the place of the screens that led to it.
export const conclude = (url) =>
  cutAt(
    trail.findIndex((old) => samePath(old, url)),
    url,
  );

// A link out of the game takes the open sheet's entry, so that Back from there finds the table.
export function leave(url) {
  covered = false;
  openPanel().open = false;
  work.then(() => location.replace(url));
}

export function onBack(moved) {
  addEventListener("popstate", ({ state }) => {
    if (arrived) return arrived();
    const before = current();
    trail = state?.trail ?? [location.href];
    covered = Boolean(state?.covered);
    openPanel()?.removeAttribute("open");
    become(trail);
    if (current() !== before) moved(current());
  });
}

// Stepping back past a sheet's entry would scroll to where the page was, away from the answer. A reload may do so.
addEventListener("pageshow", () => (history.scrollRestoration = "manual"));
addEventListener("pagehide", () => (history.scrollRestoration = "auto"));

document.addEventListener("toggle", () => Boolean(openPanel()) !== covered && become(trail), true);
become(trail);
