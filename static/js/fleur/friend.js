// Tapping a Garden Friend's symbols, which also narrows the remembered Friends.

import "../support/capable.js";

document.addEventListener("click", ({ target }) => {
  const tapped = target.closest("[data-symbol]");
  if (!tapped) return;
  for (const button of buttons(tapped.form)) {
    const field = tapped.form[`symbol_${button.dataset.symbol}`];
    field.value = (tapped.dataset.symbol && Math.min(Number(field.value) + (button.parentNode === tapped.parentNode ? Number(tapped.dataset.adds ?? 1) : 0), field.max)) || "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const said = drawSymbols(tapped.form).map(({ count, name }) => `${count} ${name}`).join(", ");
  document.getElementById("announcer").textContent = said || "No symbols";
});

for (const name of ["shown", "refilled"]) {
  document.addEventListener(name, () => {
    const form = document.querySelector("[data-symbol]")?.form;
    if (form) drawSymbols(form);
  });
}

const buttons = (form) => form.querySelectorAll('[data-symbol]:not([data-symbol=""], [data-adds])');

function drawSymbols(form) {
  const wanted = [];
  for (const button of buttons(form)) {
    const { symbol } = button.dataset;
    const field = form[`symbol_${symbol}`];
    const count = Number(field.value);
    button.lastElementChild.textContent = count || "";
    if (count) wanted.push({ symbol, count, name: field.labels[0].textContent.trim() });
  }
  narrow(wanted);
  return wanted;
}

function narrow(wanted) {
  const known = [...document.querySelectorAll(".known button")];
  for (const friend of known) {
    const shows = friend.dataset.symbols.split(" ");
    friend.hidden = wanted.some(({ symbol, count }) => shows.filter((own) => own === symbol).length < count);
  }
  if (known.length) document.querySelector(".known p").hidden = known.some((friend) => !friend.hidden);
}
