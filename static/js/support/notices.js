// Shows and dismisses the notice at the top of a page, and the error beside a field.

import { elements, html, sayHere } from "./writing.js";

const notice = () => document.getElementById("notice");

// Brings the field that the notice is about into view.
function reveal() {
  const link = notice()?.querySelector("[data-reveal]");
  const message = link && document.getElementById(link.hash.slice(1));
  if (!message) return;
  message.closest("details")?.setAttribute("open", "");
  document.querySelector(`[aria-describedby="${message.id}"]`)?.focus({ preventScroll: true });
  message.scrollIntoView({ block: "center" });
}

function showNotice(markup) {
  const [element] = elements(markup);
  notice()?.remove();
  document.querySelector("main").prepend(element);
  element.focus();
  return element;
}

// Shows a message that comes from this phone and not from the server.
export function tell(text) {
  showNotice(
    html`<div id="notice" class="notice brief" role="alert" tabindex="-1"><p>${sayHere(text)}</p><button type="button" data-dismiss>OK</button></div>`,
  );
}

// Asks a question.
// `choices` maps each button's label to its action, with the main one last. Null only closes the notice.
export function ask(text, choices) {
  const labels = Object.keys(choices);
  const mainClass = labels.length > 2 ? "main whole-row" : "main";
  const button = (label, at) =>
    html`<button type="button" class="${at === labels.length - 1 && mainClass}" data-dismiss>${label}</button>`;
  const element = showNotice(
    html`<div id="notice" class="notice" role="alert" tabindex="-1"><p>${sayHere(text)}</p><div class="pair">${labels.map(button)}</div></div>`,
  );
  element.querySelectorAll("button").forEach((each, at) => (each.onclick = choices[labels[at]]));
}

// Puts an error beside its field, in the place of any earlier one in that form. With no `problem`, it only clears.
export function showFieldError(field, problem) {
  for (const message of field.form.querySelectorAll(".error[id]")) message.remove();
  for (const marked of field.form.querySelectorAll("[aria-describedby]")) {
    for (const name of ["aria-invalid", "aria-describedby"]) marked.removeAttribute(name);
  }
  if (!problem) return null;
  const [message] = elements(html`<p id="${field.name}-error" class="error">${problem}</p>`);
  if (field.type !== "radio") field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", message.id);
  const group = field.closest(".field") ?? field.closest("fieldset");
  group.append(message);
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
  // The button's own action may have replaced the notice already.
  if (!control.isConnected) return;
  notice().remove();
  document.querySelector("h1").focus({ preventScroll: true });
});

document.addEventListener("shown", reveal);
reveal();
