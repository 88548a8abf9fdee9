// Puts a page from the server in place of the one shown, keeping scroll, focus and what is being typed.

import { afterFrame } from "../support/touch.js";

const FIELDS = "input:not([type=hidden]), select";

let shownPath = location.pathname;

export const page = () => document.getElementById("page");
export const version = (root = page()) => Number(root.dataset.version);

// Called when a tap is saved while the player is opening another screen. Updates the version in the forms on show.
export function restOn({ number, etag }) {
  for (const { form, value } of page().querySelectorAll("[name=version]")) {
    if (Number(value) === number - 1) [form.elements.version.value, form.elements.etag.value] = [number, etag];
  }
  if (version() === number - 1) Object.assign(page().dataset, { version: number, etag });
}

// A form that someone is in the middle of.
function busy(element) {
  const typing = element.contains(document.activeElement) && document.activeElement.matches("input");
  return (
    element.matches("[data-hold]") && ("dirty" in element.dataset || typing || !!element.querySelector(".panel[open]"))
  );
}

export const anyFormInUse = () => [...page().querySelectorAll("[data-hold]")].some(busy);

export function parse(html) {
  const parsed = new DOMParser().parseFromString(html, "text/html");
  return {
    title: parsed.title,
    root: parsed.getElementById("page"),
    sheet: parsed.getElementById("sheet")?.textContent,
  };
}

// The answer to this phone's own tap or link. `sparing` leaves open a sheet that was opened for the next tap.
export function show({ title, root }, address, sparing) {
  const url = new URL(address);
  const sameScreen = root.className === page().className && url.pathname === shownPath;
  const sheet = document.activeElement.closest(".panel");
  const before = announcements();
  shownPath = url.pathname;
  document.title = title;
  if (sameScreen) {
    const sheets = [...page().querySelectorAll(".panel")];
    if (sparing) root.querySelectorAll(".panel").forEach((fresh, at) => (fresh.open = sheets[at]?.open));
    morph(page(), root, false);
    if (sheet?.isConnected && !sheet.open) sheet.firstElementChild.focus({ preventScroll: true });
  } else {
    page().replaceWith(root);
    if (!document.querySelector(".panel[open]")) scrollTo(0, 0);
  }
  const lost = !sameScreen || document.activeElement === document.body || document.activeElement.disabled;
  const usual = lost && (page().querySelector("[autofocus]") ?? (sameScreen && document.getElementById("turn")));
  const target = document.getElementById("notice") ?? (usual || (lost && page().querySelector("h1")));
  // Focus anywhere else would close a sheet.
  if (target && !document.querySelector(".panel[open]"))
    target.focus({ preventScroll: target.id !== "notice" && !target.matches("input") });
  announce(before);
}

// Tells a screen reader what a change to the page in place has brought, once it is drawn.
export function announcing(change) {
  const before = announcements();
  afterFrame(() => announce(before));
  return change();
}

// News from another phone. False if it has no place for a form in use, and so was not shown.
export function update({ title, root }) {
  const held = [...page().querySelectorAll("[data-hold]")].filter(busy);
  if (held.some(({ id }) => !root.querySelector(`#${id}`))) return false;
  const before = announcements();
  const notice = document.getElementById("notice");
  if (notice) root.querySelector("main").prepend(notice.cloneNode(true));
  document.title = title;
  morph(page(), root, true);
  announce(before);
  return true;
}

const announcements = () => [...page().querySelectorAll("[data-announce]")].map(spoken);

const said = (node) => node.data ?? (node.hasAttribute("aria-hidden") ? "" : [...node.childNodes].map(said).join(""));
const spoken = (element) => said(element).trim().replace(/\s+/g, " ");

function announce(before) {
  const news = announcements()
    .filter((text) => !before.includes(text))
    .join(" ");
  if (news) document.getElementById("announcer").textContent = news;
}

export function morph(old, fresh, gently) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (gently && busy(old)) return;
  // What a field holds is not in its markup.
  if (old.isEqualNode(fresh) && !old.matches(FIELDS) && !old.querySelector(FIELDS)) return;
  if (gently && old.matches("details")) fresh.open = old.open;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const name of fresh.getAttributeNames())
    if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
  if (old.matches("input")) {
    old.checked = fresh.checked;
    if (old.value !== fresh.value) old.value = fresh.value;
  }
  const selected = old.matches("select") && fresh.value;
  morphChildren(old, fresh, gently);
  if (selected) old.value = selected;
}

function morphChildren(old, fresh, gently) {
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
    morph(match, child, gently);
    at = match.nextSibling;
  }
  while (at) {
    const next = at.nextSibling;
    at.remove();
    at = next;
  }
}

const alike = (a, b) => a.nodeName === b.nodeName && a.id === b.id;
