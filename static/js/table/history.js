// Manages the browser's history inside a game.
// It has an entry for each screen on the way here, and one for an open panel.
// So Back closes a panel, then retraces the screens, and never leads to a form that has been used.

const GIVE_UP_MS = 1000;

// The address of each screen on the way here, ending with the one on show. `history.state` stores them as `trail`.
let addresses = [...(history.state?.trail?.slice(0, -1) ?? []), location.href];
// Whether the history has an entry for an open panel. `history.state` stores this as `covered`.
let hasPanelEntry = Boolean(history.state?.covered);
// The history changes asynchronously, so each change waits for the one before.
let pendingChanges = Promise.resolve();
// This is set while a step back that this module asked for is under way.
let onRewound;

const isPanelOpen = () => Boolean(document.querySelector(".panel[open]"));
const closePanel = () => document.querySelector(".panel[open]")?.removeAttribute("open");
const samePath = (a, b) => new URL(a).pathname === new URL(b).pathname;
const entryCount = () => addresses.length + (hasPanelEntry ? 1 : 0);

// Returns the address of the screen on show, which `location` may not have yet.
export const currentUrl = () => addresses[addresses.length - 1];

async function rewind(steps) {
  await new Promise((resolve) => {
    onRewound = resolve;
    history.go(-steps);
    setTimeout(resolve, GIVE_UP_MS);
  });
  onRewound = null;
}

// Makes the browser's history match these addresses and any open panel.
function setHistory(wanted) {
  const countBefore = entryCount();
  addresses = wanted;
  hasPanelEntry = isPanelOpen();
  const growth = entryCount() - countBefore;
  const state = { trail: addresses, covered: hasPanelEntry };
  const url = currentUrl();
  pendingChanges = pendingChanges
    .then(async () => {
      if (growth < 0) await rewind(-growth);
      if (growth > 0) history.pushState(state, "", url);
      else history.replaceState(state, "", url);
    })
    // Safari limits how often the address may change. The next change sets it.
    .catch(() => {});
}

// Replaces the addresses from index `at` onwards with `url`. An index of -1 replaces only the last.
const replaceFrom = (at, url) => setHistory([...addresses.slice(0, at), url]);

// Gives the screen on show a new address.
export const replaceUrl = (url) => replaceFrom(-1, url);

// Records a link. It leads back to a screen that is in the history already, or else adds an entry.
export function recordLink(url) {
  const at = addresses.findIndex((old) => old === url || (!new URL(url).search && samePath(old, url)));
  replaceFrom(at < 0 ? addresses.length : at, url);
}

// Records the screen that follows a tap, in place of the screens that led to the tap.
export function recordTap(url) {
  const at = addresses.findIndex((old) => samePath(old, url));
  replaceFrom(at, url);
}

// Follows a link out of the game. It takes the open panel's entry, so that Back from there finds the table.
export function leave(url) {
  hasPanelEntry = false;
  closePanel();
  pendingChanges.then(() => location.replace(url));
}

// Calls `showScreen` with the new address when Back or Forward leads to another screen.
export function onBack(showScreen) {
  addEventListener("popstate", ({ state }) => {
    if (onRewound) return onRewound();
    const before = currentUrl();
    addresses = state?.trail ?? [location.href];
    hasPanelEntry = Boolean(state?.covered);
    closePanel();
    setHistory(addresses);
    if (currentUrl() !== before) showScreen(currentUrl());
  });
}

function onToggle() {
  if (isPanelOpen() !== hasPanelEntry) setHistory(addresses);
}

// Stepping back past a panel's entry must not restore an old scroll position. Only a reload may do that.
addEventListener("pageshow", () => (history.scrollRestoration = "manual"));
addEventListener("pagehide", () => (history.scrollRestoration = "auto"));

document.addEventListener("toggle", onToggle, true);
setHistory(addresses);
