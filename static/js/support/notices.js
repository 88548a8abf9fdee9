// The notice at the top of a page: dismissing it, and bringing the field that it is about into view.

import { elements, html, sayHere } from "./writing.js";

const notice = () => document.getElementById("notice");

function reveal() {
  const link = notice()?.querySelector("[data-reveal]");
  const message = link && document.getElementById(link.hash.slice(1));
  if (!message) return;
  message.closest("details")?.setAttribute("open", "");
  document.querySelector(`[aria-describedby="${message.id}"]`)?.focus({ preventScroll: true });
  message.scrollIntoView({ block: "center" });
}

function post(markup) {
  const [made] = elements(markup);
  notice()?.remove();
  document.querySelector("main").prepend(made);
  made.focus();
  return made;
}

// For what only this phone knows.
export function tell(text) {
  post(
    html`<div id="notice" class="notice brief" role="alert" tabindex="-1"><p>${sayHere(text)}</p><button type="button" data-dismiss>OK</button></div>`,
  );
}

// `choices` has what to do by each button's label, with the main one last. A choice of null only closes the question.
export function ask(text, choices) {
  const labels = Object.keys(choices);
  const button = (label, at) =>
    html`<button type="button" class="${at === labels.length - 1 && "main"}" data-dismiss>${label}</button>`;
  const made = post(
    html`<div id="notice" class="notice" role="alert" tabindex="-1"><p>${sayHere(text)}</p><div class="pair">${labels.map(button)}</div></div>`,
  );
  made.querySelectorAll("button").forEach((each, at) => (each.onclick = choices[labels[at]]));
}

// Puts a refusal beside its field, in the place of any earlier one in that form. With no `problem`, it only clears.
export function complain(field, problem) {
  for (const message of field.form.querySelectorAll(".error[id]")) message.remove();
  for (const marked of field.form.querySelectorAll("[aria-describedby]")) {
    for (const name of ["aria-invalid", "aria-describedby"]) marked.removeAttribute(name);
  }
  if (!problem) return null;
  const [message] = elements(html`<p id="${field.name}-error" class="error">${problem}</p>`);
  if (field.type !== "radio") field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", message.id);
  (field.closest(".field") ?? field.closest("fieldset")).append(message);
  field.closest("details")?.setAttribute("open", "");
  field.focus({ preventScroll: true });
  message.scrollIntoView({ block: "center" });
  document.getElementById("announcer").textContent = problem;
  return null;
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-dismiss], [data-reveal]");
  if (!control) return;
  event.preventDefault();
  if ("reveal" in control.dataset) return reveal();
  // The button's own work may have replaced the notice already.
  if (!control.isConnected) return;
  notice().remove();
  document.querySelector("h1").focus({ preventScroll: true });
});

document.addEventListener("shown", reveal);
reveal();
