// Makes the Print button work, and keeps secret links off the paper.

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());

// A table's address is the right to play. Browsers may print it in a footer, and a PDF keeps the address of every link.
addEventListener("beforeprint", () => {
  const address = location.href;
  const links = [...document.querySelectorAll("a[href]")].map((link) => [link, link.getAttribute("href")]);
  history.replaceState(history.state, "", document.documentElement.dataset.home);
  for (const [link] of links) link.removeAttribute("href");

  function restore() {
    history.replaceState(history.state, "", address);
    // Another phone's move may have given a link a newer address meanwhile.
    for (const [link, href] of links) if (!link.hasAttribute("href")) link.setAttribute("href", href);
  }

  addEventListener("afterprint", restore, { once: true });
});
