// Puts a page from the server in place of the one shown, keeping scroll, focus and what is being typed.

import { isInUse, morph } from "../support/morph.js";
import { afterFrame } from "../support/touch.js";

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
