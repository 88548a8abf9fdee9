// Hands a game's links and forms to its controller, the table or the score pad, which changes the screen in place.

import "../support/capable.js";
import "../support/fields.js";
import "../support/paper.js";
import "../support/picture.js";
import "../support/printing.js";
import "../support/drafts.js";
import "../support/touch.js";
import { formFields } from "../support/requests.js";
import { recordLink, leave, onBack, replaceUrl } from "./history.js";

document.documentElement.classList.add("js");

let controller;

// A controller has four functions.
// It `owns` some links, and is told to `go` to them. It `takes` some forms, and is told to `submit` them.
export function setController(next) {
  controller = next;
}

const openPanel = () => document.querySelector(".panel[open]");

function close(panel) {
  panel.open = false;
  panel.firstElementChild.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("#page :is(a, [data-close]), #connection a");
  if (!control || event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey) return;
  if (control.matches("[data-close]")) {
    close(control.closest(".panel"));
  } else if (controller?.owns(control)) {
    event.preventDefault();
    controller.go(control.href, recordLink);
  } else if (control.matches(".panel[open] a:not([download])")) {
    event.preventDefault();
    leave(control.href);
  }
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!controller?.takes(form)) return;
  event.preventDefault();
  const fields = Object.fromEntries(formFields(form, submitter));
  const told = submitter?.getAttribute("aria-label") ?? submitter?.textContent.trim();
  if (openPanel() && !submitter?.closest(".stepper")) close(openPanel());
  controller.submit(form, fields, { told, ...form.dataset, ...submitter?.dataset });
});

document.addEventListener("input", ({ target }) => target.closest("[data-hold]")?.setAttribute("data-dirty", ""));

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && openPanel()) close(openPanel());
});

// Tabbing out of a panel closes it, or the focus would land on something hidden behind it.
document.addEventListener("focusin", ({ target }) => {
  const panel = openPanel();
  if (panel && !panel.contains(target)) panel.open = false;
});

onBack((url) => controller?.go(url, replaceUrl));
