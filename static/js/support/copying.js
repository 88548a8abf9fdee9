// The Copy buttons.

import { elements, html } from "./writing.js";

// The clipboard API needs HTTPS; the older command needs a field with the text selected.
function copyFromField(button) {
  const [field] = elements(html`<input class="unseen" readonly value="${button.value}">`);
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

async function copy(button) {
  const label = (button.dataset.copy ||= button.textContent);
  const copied = await navigator.clipboard?.writeText(button.value).then(
    () => true,
    () => false,
  );
  button.textContent = copied || copyFromField(button) ? "Copied" : "Not copied";
  document.getElementById("announcer").textContent =
    button.textContent === "Copied" ? "Copied the link." : "The link could not be copied.";
  // The link may change.
  setTimeout(() => (button.textContent = label), 2000);
}

document.addEventListener("click", ({ target }) => target.matches("[data-copy]") && copy(target));
