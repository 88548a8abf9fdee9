// Whether the server is there, the quiet mark that says what is not saved, and the controls that cannot work without it.

import { writeSentence } from "../support/writing.js";
import { page } from "./screen.js";

const TIMEOUT_MS = 8000;
// Long enough to pass over a stumble of the Wi-Fi. A sleeping laptop refuses nothing; it just never answers.
const GONE_MS = 4000;

let silence;

export const gone = () => document.body.classList.contains("gone");

function become(isGone) {
  if (isGone === gone()) return;
  document.body.classList.toggle("gone", isGone);
  if (isGone) page().querySelector(".sheet[open]")?.removeAttribute("open");
  document.dispatchEvent(new Event("connection"));
  if (isGone && !("local" in page().dataset)) document.getElementById("announcer").textContent = page().querySelector("[data-when-gone]")?.textContent ?? "";
}

// Throws if the server, or its database, does not answer.
export async function request(url, options) {
  silence ??= setTimeout(become, GONE_MS, true);
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
  if (response.status > 500) throw new Error("unavailable");
  clearTimeout(silence);
  silence = null;
  become(false);
  return response;
}

// While the screen is `outOfDate`, only the taps that add to a player's tally can be sure of what they mean.
export function restrain(outOfDate) {
  document.body.classList.toggle("waiting", outOfDate);
  for (const control of page().querySelectorAll(gone() ? "a, button:not([type=button]), .sheet > summary" : "[aria-disabled]")) {
    const works = !gone() || control.closest(outOfDate ? "[data-repeat], [data-dismiss]" : "[data-offline], [data-dismiss]");
    if (works) control.removeAttribute("aria-disabled");
    else control.setAttribute("aria-disabled", "true");
  }
}

const mark = document.getElementById("connection");
// The mark's own text may have been translated since.
let said = "";

// With a link it is a control, and stays in view.
export function status(text, link) {
  if (said !== text) {
    said = text;
    mark.replaceChildren(...(text ? [writeSentence(Object.assign(document.createElement(link ? "a" : "span"), link && { href: link }), text)] : []));
    mark.className = link ? "linked" : "";
  }
  place();
}

// It lies over the last move or else the title, so that it covers no control and moves none.
function place() {
  mark.style.cssText = "";
  const under = mark.textContent && !mark.className && (page().querySelector("#latest") ?? page().querySelector("h1"));
  if (!under) return;
  const { left, top, right, height } = under.getBoundingClientRect();
  const link = under.querySelector("a")?.getBoundingClientRect();
  const [width, tall] = link?.left - left > 100 ? [link.left - 4 - left, height] : [right - left, link ? link.top - top : height];
  Object.assign(mark.style, { left: `${left + scrollX}px`, top: `${top + scrollY}px`, width: `${width}px`, height: `${tall}px` });
  mark.style.setProperty("--lines", Math.max(Math.floor(tall / parseFloat(getComputedStyle(mark).lineHeight)), 1));
}

new ResizeObserver(place).observe(document.body);
