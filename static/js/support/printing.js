// The Print button, and keeping a table's address off the paper.

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());

// Browsers may print the address in a footer, and a table's address is the right to play.
addEventListener("beforeprint", () => {
  const address = location.href;
  history.replaceState(history.state, "", document.documentElement.dataset.home);
  addEventListener("afterprint", () => history.replaceState(history.state, "", address), { once: true });
});
