// What the pages outside a table share: installing for offline use, copying a link, retrying.

import "../support/capable.js";
import "../support/fields.js";
import "../support/notices.js";
import "../support/printing.js";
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

document.addEventListener("click", ({ target }) => target.matches("[data-copy]") && copy(target));

// Stepping back, where that leads to the same page, keeps the history short and works with no connection.
document.querySelector("[data-back]")?.addEventListener("click", (event) => {
  const back = new URLSearchParams(location.search).get("back");
  if (!back || document.referrer.split("?")[0] !== location.origin + back.split("?")[0] || history.length < 2) return;
  event.preventDefault();
  history.back();
});

// The clipboard API needs HTTPS; the older command needs a field with the text selected.
function copyFromField(button) {
  const field = Object.assign(document.createElement("input"), { value: button.value, readOnly: true, className: "unseen" });
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

async function copy(button) {
  const label = (button.dataset.copy ||= button.textContent);
  const copied = await navigator.clipboard?.writeText(button.value).then(() => true, () => false);
  button.textContent = copied || copyFromField(button) ? "Copied" : "Not copied";
  document.getElementById("announcer").textContent = button.textContent === "Copied" ? "Copied the link." : "The link could not be copied.";
  // The link may change.
  setTimeout(() => (button.textContent = label), 2000);
}

const health = document.querySelector("[data-retry]")?.dataset.retry;
if (health) {
  setInterval(async () => {
    if (!document.hidden && (await fetch(health).catch(() => null))?.ok) location.reload();
  }, 2000);
}
