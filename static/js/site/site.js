// What the pages outside a table share: installing for offline use, copying a link, retrying.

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

// A hosted server keeps another time than the table.
if ("personal" in document.documentElement.dataset) {
  document.cookie = `companion-zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=${home}; max-age=34560000; samesite=lax`;
}

// Absent on a plain-http home network, where everything else still works.
addEventListener("load", () => navigator.serviceWorker?.register(worker).catch(() => {}));

// On plain http, WebKit's Back restores a page despite no-store: an old list of games, or a form with a spent key.
addEventListener(
  "pageshow",
  ({ persisted }) => persisted && "personal" in document.documentElement.dataset && location.reload(),
);

// A table opens its printout in place. Reloaded there, this page cannot draw the screens that Back leads to.
addEventListener("popstate", () => document.querySelector(".printout:not(.on-pad)") && location.reload());

// Stepping back, where that leads to the same page, keeps the history short and works with no connection.
document.querySelector("[data-back]")?.addEventListener("click", (event) => {
  const back = new URLSearchParams(location.search).get("back");
  if (!back || document.referrer.split("?")[0] !== location.origin + back.split("?")[0] || history.length < 2) return;
  event.preventDefault();
  history.back();
});

const health = document.querySelector("[data-retry]")?.dataset.retry;
if (health) {
  setInterval(async () => {
    if (document.hidden) return;
    const answer = await request(health);
    if (answer?.response.ok) location.reload();
  }, 2000);
}
