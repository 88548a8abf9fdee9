// Puts a page from the server in place of the one shown, keeping scroll, focus and what is being typed.

import { afterFrame } from "../support/touch.js";

const FIELDS = "input:not([type=hidden]), select";

let shownPath = location.pathname;

export const page = () => document.getElementById("page");
export const version = (root = page()) => Number(root.dataset.version);

// Moves the page and its forms on to the version of a tap that was saved while another screen was being opened.
export function advanceVersion({ number, etag }) {
  for (const field of page().querySelectorAll("[name=version]")) {
    if (Number(field.value) !== number - 1) continue;
    field.form.elements.version.value = number;
    field.form.elements.etag.value = etag;
  }
  if (version() === number - 1) Object.assign(page().dataset, { version: number, etag });
}

// Returns whether the element is a form that someone is in the middle of.
function isInUse(element) {
  if (!element.matches("[data-hold]")) return false;
  const typing = element.contains(document.activeElement) && document.activeElement.matches("input");
  return "dirty" in element.dataset || typing || Boolean(element.querySelector(".panel[open]"));
}

export const anyFormInUse = () => [...page().querySelectorAll("[data-hold]")].some(isInUse);

// Returns a page's title, its root element, and its game as the JSON of a sheet for the score pad.
export function parse(html) {
  const parsed = new DOMParser().parseFromString(html, "text/html");
  return {
    title: parsed.title,
    root: parsed.getElementById("page"),
    sheet: parsed.getElementById("sheet")?.textContent,
  };
}

// Shows the answer to this phone's own tap or link. `keepPanelOpen` spares a panel that was opened for the next tap.
export function show({ title, root }, address, keepPanelOpen) {
  const url = new URL(address);
  const sameScreen = root.className === page().className && url.pathname === shownPath;
  const focusedPanel = document.activeElement.closest(".panel");
  const before = announcements();
  shownPath = url.pathname;
  document.title = title;
  if (sameScreen) {
    const panels = [...page().querySelectorAll(".panel")];
    if (keepPanelOpen) root.querySelectorAll(".panel").forEach((fresh, at) => (fresh.open = panels[at]?.open));
    morph(page(), root, false);
    if (focusedPanel?.isConnected && !focusedPanel.open) focusedPanel.firstElementChild.focus({ preventScroll: true });
  } else {
    page().replaceWith(root);
    if (!document.querySelector(".panel[open]")) scrollTo(0, 0);
  }
  const target = focusTarget(sameScreen);
  // Moving the focus would close an open panel.
  if (target && !document.querySelector(".panel[open]")) {
    target.focus({ preventScroll: target.id !== "notice" && !target.matches("input") });
  }
  announce(before);
}

// Returns the element to focus on a page that has just been shown, or null to leave the focus where it is.
function focusTarget(sameScreen) {
  const notice = document.getElementById("notice");
  if (notice) return notice;
  const focusIsLost = !sameScreen || document.activeElement === document.body || document.activeElement.disabled;
  if (!focusIsLost) return null;
  const turn = sameScreen ? document.getElementById("turn") : null;
  return page().querySelector("[autofocus]") ?? turn ?? page().querySelector("h1");
}

// Runs `change`, and tells a screen reader what is new on the page once it is drawn.
export function announcing(change) {
  const before = announcements();
  afterFrame(() => announce(before));
  return change();
}

// Shows another phone's moves. Returns false, and shows nothing, if the new page lacks a form that is in use.
export function update({ title, root }) {
  const inUse = [...page().querySelectorAll("[data-hold]")].filter(isInUse);
  if (inUse.some(({ id }) => !root.querySelector(`#${id}`))) return false;
  const before = announcements();
  const notice = document.getElementById("notice");
  if (notice) root.querySelector("main").prepend(notice.cloneNode(true));
  document.title = title;
  morph(page(), root, true);
  announce(before);
  return true;
}

function spokenText(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.data;
  return node.hasAttribute("aria-hidden") ? "" : [...node.childNodes].map(spokenText).join("");
}

function announcements() {
  const announced = [...page().querySelectorAll("[data-announce]")];
  return announced.map((element) => spokenText(element).trim().replace(/\s+/g, " "));
}

function announce(before) {
  const news = announcements()
    .filter((text) => !before.includes(text))
    .join(" ");
  if (news) document.getElementById("announcer").textContent = news;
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
