(() => {
  // The faults of a page's layout, as sentences. Evaluated in the page, by Chromium and by WebKit.
  const faults = [];
  const root = document.documentElement;
  const named = (element) => element.outerHTML.slice(0, 110);
  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);
  const folded = (element) =>
    ancestors(element.parentElement).some(
      (up) => up.matches("details:not([open])") && !up.firstElementChild.contains(element),
    );
  const shown = (element) => element.getClientRects().length > 0 && !folded(element);
  if (root.scrollWidth > root.clientWidth) faults.push("Sideways");

  for (const control of document.querySelectorAll("a, button, summary, select, input:not([type=hidden])")) {
    const { width, height } = control.getBoundingClientRect();
    // WCAG exempts links inside a sentence.
    const inSentence = control.matches("p > a") && getComputedStyle(control).display === "inline";
    if (shown(control) && !inSentence && Math.min(width, height) < 43.95) faults.push(`Too small: ${named(control)}`);
  }

  function clipped({ left, right, top, bottom }, element) {
    for (const up of ancestors(element)) {
      const style = getComputedStyle(up);
      if (style.position === "fixed" && style.overflow === "visible") break;
      if (style.overflow === "visible" && !/strict|paint|content/.test(style.contain)) continue;
      const box = up.getBoundingClientRect();
      [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
      [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
      if (style.position === "fixed") break;
    }
    return { left, right, top, bottom };
  }

  const words = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    if (!node.data.trim() || !shown(element) || element.closest("script, option")) continue;
    const chain = ancestors(element);
    if (chain.some((up) => getComputedStyle(up).clipPath === "inset(50%)")) continue;
    const size = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
    if (size < 11.95) faults.push(`Under 12 px: ${named(element)}`);
    // What floats over the page by design is compared only with itself, as is a pawn on its space.
    const layer = chain.find(
      (up) => up.matches(".piece, #connection") || /fixed|sticky/.test(getComputedStyle(up).position),
    );
    const mayBeCut = element.closest(
      "bdi, .clip, .latest, .entry, .known, .round-moves .button, .round-moves .who, .panel-body, #connection",
    );
    for (const { 0: text, index } of node.data.matchAll(/\S+/g)) {
      const range = document.createRange();
      range.setStart(node, index);
      range.setEnd(node, index + text.length);
      const lines = [...range.getClientRects()].filter(({ width }) => width > 0);
      const ordinary = /^[A-Za-z]{1,11}$|^[\d,.%+−]+$/.test(text) && !element.closest("bdi");
      if (ordinary && lines.some(({ top }) => top > lines[0].top + 2))
        faults.push(`Broken word: ${text} in ${named(element)}`);
      for (const line of lines) {
        const middle = (line.top + line.bottom) / 2;
        const inked = { left: line.left, right: line.right, top: middle - size * 0.36, bottom: middle + size * 0.36 };
        const box = clipped(inked, element);
        const lost = box.left - inked.left + inked.right - box.right + box.top - inked.top + inked.bottom - box.bottom;
        if (lost > 2 && !mayBeCut) faults.push(`Cut off: ${text} in ${named(element)}`);
        const own = element.closest("button, .button, .tile")?.getBoundingClientRect();
        if (
          own &&
          (box.left < own.left - 1 || box.right > own.right + 1) &&
          box.right > box.left &&
          !element.matches(".badge, .mark")
        )
          faults.push(`Spills: ${text} in ${named(element)}`);
        if (box.right > box.left && box.bottom > box.top) words.push({ ...box, text, layer, node, size });
      }
    }
  }

  words.sort((a, b) => a.top - b.top);
  words.forEach((one, at) => {
    for (let next = at + 1; next < words.length && words[next].top < one.bottom - 1; next++) {
      const other = words[next];
      if (one.layer !== other.layer || one.node === other.node) continue;
      const gap = Math.max(one.left, other.left) - Math.min(one.right, other.right);
      const figures = /^\d+$/.test(one.text + other.text);
      if (gap < (figures ? Math.min(one.size, other.size) / 5 : -1.5))
        faults.push(`Overlap: ${one.text} and ${other.text}`);
    }
  });
  return [...new Set(faults)];
})();
