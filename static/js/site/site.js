// What the pages outside a table share: installing for offline use, printing, sharing a link, retrying.

import "../support/capable.js";
import "../support/notices.js";
import "../support/touch.js";

document.documentElement.classList.add("js");
const { home, worker } = document.documentElement.dataset;

// A hosted server keeps another time than the table.
if ("personal" in document.documentElement.dataset) {
  document.cookie = `companion-zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=${home}; max-age=34560000; samesite=lax`;
}

// Absent on a plain-http home network, where everything else still works.
addEventListener("load", () => navigator.serviceWorker?.register(worker).catch(() => {}));

// On plain http, WebKit's Back restores a page despite no-store: an old list of games, or a form with a spent key.
addEventListener("pageshow", ({ persisted }) => persisted && "personal" in document.documentElement.dataset && location.reload());

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const share = target.closest("[data-share]");
  if (share) copy(share);
});

// Stepping back, where that leads to the same page, keeps the history short and works with no connection.
document.querySelector("[data-back]")?.addEventListener("click", (event) => {
  const back = new URLSearchParams(location.search).get("back");
  if (!back || document.referrer.split("?")[0] !== location.origin + back.split("?")[0] || history.length < 2) return;
  event.preventDefault();
  history.back();
});

async function copy(button) {
  const field = button.previousElementSibling;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  } catch {
    // The clipboard API needs HTTPS; the older command does not.
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  document.getElementById("announcer").textContent = `${button.textContent} the link.`;
  // The link may change.
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

// Browsers may print the address in a footer, and a table's address is the right to play.
if (document.querySelector(".printout")) {
  const address = location.href;
  addEventListener("beforeprint", () => history.replaceState(null, "", home));
  addEventListener("afterprint", () => history.replaceState(null, "", address));
}

const health = document.querySelector("[data-retry]")?.dataset.retry;
if (health) {
  setInterval(async () => {
    if (!document.hidden && (await fetch(health).catch(() => null))?.ok) location.reload();
  }, 2000);
}
