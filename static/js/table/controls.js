// A game's links and forms change the screen in place. They go to the game's keeper: a table's server, or the score pad.

import "../support/capable.js";
import "../support/fields.js";
import "../support/paper.js";
import "../support/picture.js";
import "../support/printing.js";
import "../support/drafts.js";
import "../support/touch.js";
import { formFields } from "../support/requests.js";
import { follow, leave, onBack, rename } from "./trail.js";

document.documentElement.classList.add("js");

// A keeper says which links it `owns` and which forms it `takes`. It is told to `go` to the one, and to `submit` the other.
let keeper;
export const handTo = (next) => (keeper = next);

const openPanel = () => document.querySelector(".panel[open]");

function close(sheet) {
  sheet.open = false;
  sheet.firstElementChild.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("#page :is(a, [data-close]), #connection a");
  if (!control || event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey) return;
  if (control.matches("[data-close]")) close(control.closest(".panel"));
  else if (keeper?.owns(control)) {
    event.preventDefault();
    keeper.go(control.href, follow);
  } else if (control.matches(".panel[open] a:not([download])")) {
    event.preventDefault();
    leave(control.href);
  }
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!keeper?.takes(form)) return;
  event.preventDefault();
  const fields = Object.fromEntries(formFields(form, submitter));
  const told = submitter?.getAttribute("aria-label") ?? submitter?.textContent.trim();
  if (openPanel() && !submitter?.closest(".stepper")) close(openPanel());
  keeper.submit(form, fields, { told, ...form.dataset, ...submitter?.dataset });
});

document.addEventListener("input", ({ target }) => target.closest("[data-hold]")?.setAttribute("data-dirty", ""));
document.addEventListener("keydown", ({ key }) => key === "Escape" && openPanel() && close(openPanel()));

// Tabbing out of a sheet would otherwise land on something hidden behind it.
document.addEventListener(
  "focusin",
  ({ target }) => openPanel()?.contains(target) === false && openPanel().removeAttribute("open"),
);

onBack((url) => keeper?.go(url, rename));
