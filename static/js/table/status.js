// Shows the status line, which says what is not saved yet, and disables the controls that cannot be used just now.

import { tell } from "../support/notices.js";
import { shield } from "../support/touch.js";
import { html, sayHere, writeMarkup } from "../support/writing.js";
import { page } from "./screen.js";

const BLOCK_MS = 500;
// The status needs this much room to sit beside the last move's link, and otherwise sits above it.
const MIN_WIDTH_PX = 100;
const CROSSED =
  "Another phone recorded a move just as you tapped. Yours was not recorded. Tap again if it is still needed.";
const EARLY = "That tap was not taken, as the screen is still waiting for the one before it. Tap again in a moment.";

const status = document.getElementById("connection");
// The text is kept here because the browser may translate the element's own.
let statusText = "";

function statusMarkup(text, link) {
  if (!text) return "";
  return link ? html`<a href="${link}">${text}</a>` : html`<span>${sayHere(text)}</span>`;
}

// With a `link`, the status is a control, and stays in view.
export function showStatus(text, link) {
  const isNew = statusText !== text;
  statusText = text;
  if (isNew) writeMarkup(status, statusMarkup(text, link));
  placeStatus();
  // While a tap is waiting, the status is the only sign of why the screen has not changed.
  if (isNew && text && document.body.matches(".waiting")) status.scrollIntoView({ block: "nearest" });
}

// Returns the box of the last move's line, without its link.
function boxOver(lastMove) {
  const { left, top, width, height } = lastMove.getBoundingClientRect();
  const link = lastMove.querySelector("a")?.getBoundingClientRect();
  if (!link) return { left, top, width, height };
  if (link.left - left > MIN_WIDTH_PX) return { left, top, width: link.left - 4 - left, height };
  return { left, top, width, height: link.top - top };
}

// Returns the lower part of the title's box. The title shrinks to leave it free.
function boxUnder(title) {
  const { left, top, width, height } = title.getBoundingClientRect();
  return { left, top: top + height * 0.62, width, height: height * 0.38 };
}

// The status lies over the last move or under the title, so that it covers no control and moves none.
function placeStatus() {
  const isLink = Boolean(status.querySelector("a"));
  status.style.cssText = "";
  status.className = isLink ? "linked" : "";
  document.body.classList.remove("title-marked");
  if (!statusText || isLink) return;
  const lastMove = page().querySelector("#latest");
  const box = lastMove ? boxOver(lastMove) : boxUnder(page().querySelector("h1"));
  document.body.classList.toggle("title-marked", !lastMove);
  Object.assign(status.style, {
    left: `${box.left + scrollX}px`,
    top: `${box.top + scrollY}px`,
    width: `${box.width}px`,
    height: `${box.height}px`,
  });
  const lineHeight = parseFloat(getComputedStyle(status).lineHeight);
  status.style.setProperty("--lines", Math.max(Math.floor(box.height / lineHeight), 1));
}

new ResizeObserver(placeStatus).observe(document.body);

// While the server is gone, this disables every control but those that pass `worksOffline`. Otherwise it enables all.
export function disableControls(serverIsGone, worksOffline) {
  document.body.classList.toggle("gone", serverIsGone);
  if (!serverIsGone) {
    for (const control of page().querySelectorAll("[aria-disabled]")) control.removeAttribute("aria-disabled");
    return;
  }
  for (const control of page().querySelectorAll("a, button:not([type=button]), .panel > summary")) {
    if (control.matches("[data-dismiss]") || worksOffline(control)) control.removeAttribute("aria-disabled");
    else control.setAttribute("aria-disabled", "true");
  }
  // A panel in view stays open, or a tap meant for it would land on the button beneath.
  // A panel that was hidden with the table's moves is closed, so that it does not hold up Back.
  const panel = page().querySelector(".panel[open]");
  if (panel && !panel.firstElementChild.getClientRects().length) panel.open = false;
}

// Just after another phone's move, a tap was probably meant for the screen before.
export function blockTapsBriefly() {
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), BLOCK_MS);
}

// On plain http, even a link out of the game would replace the open page with the browser's error page.
function stopDisabledTap(event) {
  if (!event.target.closest("[aria-disabled]")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  // An open panel would cover the offer of the score pad.
  const panel = event.target.closest(".panel[open]");
  if (panel) {
    panel.open = false;
    shield({ x: event.clientX, y: event.clientY });
  }
  const offer = document.getElementById("stranded");
  if (!offer) return tell("That needs the app, which cannot be reached just now. Leave this page open.");
  offer.scrollIntoView({ block: "nearest" });
  offer.animate({ boxShadow: ["0 0 0 4px var(--rose)", "none"] }, 900);
}

function isOverControl(x, y) {
  const boxes = [...page().querySelectorAll("a, button, summary")].map((control) => control.getBoundingClientRect());
  return boxes.some(({ left, right, top, bottom }) => left <= x && x <= right && top <= y && y <= bottom);
}

// While taps are blocked, or a slow tap is waiting, the stylesheet makes a tap pass through the controls.
// This tells the player that it was not taken.
function explainBlockedTap({ target, clientX: x, clientY: y }) {
  if (target.closest("a, button, .panel > summary")) return;
  const isEarly = document.querySelector(".waiting:not(.gone) #connection:not(:empty)") && !target.matches(".shield");
  const isBlocked = isEarly || document.body.matches(".settling");
  if (!isBlocked || !isOverControl(x, y)) return;
  shield({ x, y });
  tell(isEarly ? EARLY : CROSSED);
}

document.addEventListener("click", stopDisabledTap, true);
document.addEventListener("click", explainBlockedTap);
