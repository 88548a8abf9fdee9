// Changes what is shown in place. What stays the same keeps its focus, and is not laid out again.

const FIELDS = "input:not([type=hidden]), select";

// Returns whether the element is a form that someone is in the middle of.
export function isInUse(element) {
  if (!element.matches("[data-hold]")) return false;
  const typing = element.contains(document.activeElement) && document.activeElement.matches("input");
  return "dirty" in element.dataset || typing || Boolean(element.querySelector(".panel[open]"));
}

// Changes the `old` node to match the `fresh` one. `spareInUse` leaves forms in use, and open <details>, as they are.
export function morph(old, fresh, spareInUse) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (spareInUse && isInUse(old)) return;
  // What a field holds is not in its markup.
  if (old.isEqualNode(fresh) && !old.matches(FIELDS) && !old.querySelector(FIELDS)) return;
  if (spareInUse && old.matches("details")) fresh.open = old.open;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const name of fresh.getAttributeNames())
    if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
  if (old.matches("input")) {
    old.checked = fresh.checked;
    if (old.value !== fresh.value) old.value = fresh.value;
  }
  const selected = old.matches("select") && fresh.value;
  morphChildren(old, fresh, spareInUse);
  if (selected) old.value = selected;
}

function morphChildren(old, fresh, spareInUse) {
  // A browser's translation puts <font> in the place of text, which would keep the elements after it from matching.
  for (const child of [...old.children]) if (child.localName === "font") child.replaceWith(child.textContent);
  let at = old.firstChild;
  const children = [];
  for (let child = fresh.firstChild; child; child = child.nextSibling) children.push(child);
  const wanted = new Set(children.map(({ id }) => id));
  for (const child of children) {
    let match = at;
    // An element with an id may lie further on; without one, only the next in line can match.
    while (match && !alike(match, child) && (child.id || (match.id && !wanted.has(match.id))))
      match = match.nextSibling;
    if (!match || !alike(match, child)) {
      old.insertBefore(child, at);
      continue;
    }
    while (at !== match) {
      const next = at.nextSibling;
      // Moving the match would drop its focus, so what stood before it goes instead.
      if (at.id && wanted.has(at.id)) old.append(at);
      else at.remove();
      at = next;
    }
    morph(match, child, spareInUse);
    at = match.nextSibling;
  }
  while (at) {
    const next = at.nextSibling;
    at.remove();
    at = next;
  }
}

const alike = (a, b) => a.nodeName === b.nodeName && a.id === b.id;
