// Tapping a Garden Friend's symbols, which also narrows the remembered Friends.

document.addEventListener("click", ({ target }) => {
  const tapped = target.closest("[data-symbol]");
  if (!tapped) return;
  const wanted = [];
  for (const button of tapped.form.querySelectorAll('[data-symbol]:not([data-symbol=""])')) {
    const { symbol } = button.dataset;
    const field = tapped.form[`symbol_${symbol}`];
    const count = tapped.dataset.symbol ? Math.min(Number(field.value) + (button === tapped), field.max) : 0;
    field.value = button.lastElementChild.textContent = count || "";
    if (count) wanted.push({ symbol, count, name: field.labels[0].textContent.trim() });
  }
  const said = wanted.map(({ count, name }) => `${count} ${name}`).join(", ");
  document.getElementById("announcer").textContent = said || "No symbols";
  narrow(wanted);
});

function narrow(wanted) {
  const known = [...document.querySelectorAll(".known button")];
  for (const friend of known) {
    const shows = friend.dataset.symbols.split(" ");
    friend.hidden = wanted.some(({ symbol, count }) => shows.filter((own) => own === symbol).length < count);
  }
  if (known.length) document.querySelector(".known p").hidden = known.some((friend) => !friend.hidden);
}
