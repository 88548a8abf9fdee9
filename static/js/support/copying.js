// Makes the Copy buttons work.

import { elements, html } from "./writing.js";

// The Clipboard API needs HTTPS, so this uses the older command, which copies the selected text of a field.
function copyFromField(button) {
  const [field] = elements(html`<input class="unseen" readonly value="${button.value}">`);
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

async function copyToClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

async function copy(button) {
  button.dataset.copy ||= button.textContent;
  const label = button.dataset.copy;
  const copied = (await copyToClipboard(button.value)) || copyFromField(button);
  button.textContent = copied ? "Copied" : "Not copied";
  document.getElementById("announcer").textContent = copied ? "Copied the link." : "The link could not be copied.";
  // The label comes back, since the link may change and be copied again.
  setTimeout(() => (button.textContent = label), 2000);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
});
