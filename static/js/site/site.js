// What the pages outside a table share: installing for offline use, printing, sharing a link, retrying.

document.documentElement.classList.add("js");
const { home, worker } = document.documentElement.dataset;

// Absent on a plain-http home network, where everything else still works.
navigator.serviceWorker?.register(worker).catch(() => {});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const share = target.closest("[data-share]");
  if (share) copy(share);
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
