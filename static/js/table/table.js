// Every screen of a game: its links and forms change the screen in place.

import { page } from "./screen.js";
import { base, go, send } from "./sync.js";

const DOUBLE_TAP_MS = 450;

document.documentElement.classList.add("js");

// After most taps something else lies under the finger, such as the next player's turn.
function shield({ clientX, clientY, detail }) {
  if (!detail) return;
  const cover = Object.assign(document.createElement("div"), { className: "shield" });
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
}

function close(sheet) {
  sheet.open = false;
  sheet.firstElementChild.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button, .sheet > summary");
  if (!control || event.metaKey || event.ctrlKey || event.shiftKey) return;
  if (!control.matches("[data-symbol], [data-repeat] *, #picker *, #slots *")) shield(event);
  if (control.matches("[data-close]")) close(control.closest(".sheet"));
  else if (control.matches("[data-dismiss]")) {
    event.preventDefault();
    document.getElementById("notice").remove();
    page().querySelector("h1").focus({ preventScroll: true });
  } else if (control.matches("a:not([data-leave])") && control.pathname.startsWith(base)) {
    event.preventDefault();
    go(control.href, "pushState");
  }
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.elements.version) return;
  event.preventDefault();
  const fields = Object.fromEntries(new FormData(form));
  if (submitter?.name) fields[submitter.name] = submitter.value;
  const label = submitter?.getAttribute("aria-label") ?? submitter?.textContent.trim() ?? "your move";
  send(form.action, fields, label, "repeat" in form.dataset);
});

document.addEventListener("input", ({ target }) => target.closest("[data-hold]")?.setAttribute("data-dirty", ""));

document.addEventListener("keydown", (event) => {
  const sheet = document.querySelector(".sheet[open]");
  if (event.key === "Escape" && sheet) close(sheet);
  // A held key would play everyone's turn.
  if (event.key === "Enter" && event.repeat) event.preventDefault();
});

// Tabbing out of a sheet would otherwise land on something hidden behind it.
document.addEventListener("focusin", ({ target }) => {
  const sheet = document.querySelector(".sheet[open]");
  if (sheet && !sheet.contains(target)) sheet.open = false;
});

addEventListener("popstate", () => go(location.href));
