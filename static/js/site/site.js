// Every page outside a table loads this. It sets the time zone, installs the app for offline use, and handles Back.

import "../support/capable.js";
import "../support/copying.js";
import "../support/fields.js";
import "../support/notices.js";
import "../support/printing.js";
import "../support/drafts.js";
import "../support/touch.js";
import { request } from "../support/requests.js";

document.documentElement.classList.add("js");
const { home, worker } = document.documentElement.dataset;
const isPersonal = "personal" in document.documentElement.dataset;

// A hosted server may be in another time zone than the players.
if (isPersonal) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  document.cookie = `companion-zone=${timeZone}; path=${home}; max-age=34560000; samesite=lax`;
}

// The service worker is absent on a plain-http home network, where everything else still works.
addEventListener("load", () => navigator.serviceWorker?.register(worker).catch(() => {}));

// On plain http, WebKit's Back restores a page despite no-store: an old list of games, or a form with a spent key.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && isPersonal) location.reload();
});

// A table opens its printout in place. Reloaded there, this page cannot draw the screens that Back leads to.
addEventListener("popstate", () => {
  if (document.querySelector(".printout:not(.on-pad)")) location.reload();
});

// Stepping back, where that leads to the same page, keeps the history short and works with no connection.
document.querySelector("[data-back]")?.addEventListener("click", (event) => {
  const back = new URLSearchParams(location.search).get("back");
  const cameFromThere = back && document.referrer.split("?")[0] === location.origin + back.split("?")[0];
  if (!cameFromThere || history.length < 2) return;
  event.preventDefault();
  history.back();
});

// The "No connection" page reloads itself once the app answers.
const health = document.querySelector("[data-retry]")?.dataset.retry;
if (health) {
  setInterval(async () => {
    if (document.hidden) return;
    const answer = await request(health);
    if (answer?.response.ok) location.reload();
  }, 2000);
}
