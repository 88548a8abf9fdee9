// The second release kept a stranded table's figures under `pad:`. They are offered in that table's final count.
// Each field has what the table showed and what was entered, which stands only while the table still shows the same.

import "../support/capable.js";

function offer() {
  const page = document.getElementById("page");
  const name = `pad:${page.dataset.base}`;
  try {
    const { round, fields } = JSON.parse(localStorage.getItem(name));
    if (page.matches(".result") || page.dataset.round - 1 > round) return localStorage.removeItem(name);
    for (const field of page.querySelectorAll("form[data-numbers] [type=number]")) {
      if (field.value !== fields[field.name]?.[0]) continue;
      field.value = fields[field.name][1];
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  } catch {
    // Most phones have no such figures.
  }
}

for (const name of ["ready", "shown", "updated"]) document.addEventListener(name, offer);
