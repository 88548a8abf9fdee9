// Every screen of a game: its links and forms change the screen in place.

import "../support/capable.js";
import "./export.js";
import { keyOf } from "../support/drafts.js";
import { tell } from "../support/notices.js";
import { shield } from "../support/touch.js";
import { base, go, send } from "./sync.js";
import { follow, leave, onBack, rename } from "./trail.js";

document.documentElement.classList.add("js");

function close(sheet) {
  sheet.open = false;
  sheet.firstElementChild.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button, .sheet > summary");
  if (!control) return heldBack(event);
  if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey) return;
  if (control.matches("[data-close]")) close(control.closest(".sheet"));
  else if (control.matches("a:not([data-leave])") && control.pathname.startsWith(base)) {
    event.preventDefault();
    go(control.href, follow);
  } else if (control.matches(".sheet[open] a:not([download])")) {
    event.preventDefault();
    leave(control.href);
  }
});

// Just after another phone's move, the controls let a tap fall through, since it was meant for the screen before.
function heldBack({ clientX: x, clientY: y }) {
  if (!document.body.classList.contains("settling")) return;
  const missed = [...document.querySelectorAll("#page :is(a, button, summary)")].some((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return left <= x && x <= right && top <= y && y <= bottom;
  });
  if (!missed) return;
  shield({ x, y });
  tell("Another phone recorded a move just as you tapped. Yours was not recorded. Tap again if it is still needed.");
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.elements.version) return;
  event.preventDefault();
  const fields = Object.fromEntries(new FormData(form));
  if (submitter?.name) fields[submitter.name] = submitter.value;
  const label = submitter?.getAttribute("aria-label") ?? submitter?.textContent.trim() ?? "your move";
  send(form.action, fields, label, "repeat" in form.dataset, keyOf(form));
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

onBack((url) => go(url, rename));
