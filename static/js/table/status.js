// The quiet mark that says what is not saved, and the controls that cannot be used just now.

import { tell } from "../support/notices.js";
import { shield } from "../support/touch.js";
import { html, sayHere, writeMarkup } from "../support/writing.js";
import { page } from "./screen.js";

const SETTLE_MS = 500;
const CROSSED =
  "Another phone recorded a move just as you tapped. Yours was not recorded. Tap again if it is still needed.";
const EARLY = "That tap was not taken, as the screen is still waiting for the one before it. Tap again in a moment.";

const mark = document.getElementById("connection");
// The mark's own text may have been translated since.
let said = "";

// With a link it is a control, and stays in view.
export function showStatus(text, link) {
  const isNew = said !== text;
  said = text;
  if (isNew)
    writeMarkup(mark, text && (link ? html`<a href="${link}">${text}</a>` : html`<span>${sayHere(text)}</span>`));
  place();
  // It is the only sign of why the screen has not changed.
  if (isNew && text && document.body.matches(".waiting")) mark.scrollIntoView({ block: "nearest" });
}

// It lies over the last move or else under the title, which shrinks for it. So it covers no control and moves none.
function place() {
  [mark.style.cssText, mark.className] = ["", mark.querySelector("a") ? "linked" : ""];
  document.body.classList.remove("title-marked");
  if (!said || mark.className) return;
  const latest = page().querySelector("#latest");
  const { left, top, width, height } = (latest ?? page().querySelector("h1")).getBoundingClientRect();
  const link = latest?.querySelector("a")?.getBoundingClientRect();
  const over =
    link?.left - left > 100 ? [top, link.left - 4 - left, height] : [top, width, link ? link.top - top : height];
  const [y, wide, tall] = latest ? over : [top + height * 0.62, width, height * 0.38];
  document.body.classList.toggle("title-marked", !latest);
  Object.assign(mark.style, {
    left: `${left + scrollX}px`,
    top: `${y + scrollY}px`,
    width: `${wide}px`,
    height: `${tall}px`,
  });
  mark.style.setProperty("--lines", Math.max(Math.floor(tall / parseFloat(getComputedStyle(mark).lineHeight)), 1));
}

new ResizeObserver(place).observe(document.body);

// While the server is gone, only the controls that `work` stay in use.
export function restrain(gone, work) {
  document.body.classList.toggle("gone", gone);
  for (const control of page().querySelectorAll(
    gone ? "a, button:not([type=button]), .panel > summary" : "[aria-disabled]",
  )) {
    if (!gone || control.matches("[data-dismiss]") || work(control)) control.removeAttribute("aria-disabled");
    else control.setAttribute("aria-disabled", "true");
  }
  // A sheet in view stays open, or a tap meant for it would land on the button beneath.
  // One that was hidden with the table's moves is closed, so that it does not hold up Back.
  const sheet = gone && page().querySelector(".panel[open]");
  if (sheet && !sheet.firstElementChild.getClientRects().length) sheet.open = false;
}

// Just after another phone's move, a tap was probably meant for the screen before.
export function settle() {
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

// On plain http, even a link out of the game would give up the open page for the browser's error page.
document.addEventListener(
  "click",
  (event) => {
    if (!event.target.closest("[aria-disabled]")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // An open sheet would cover the offer.
    const sheet = event.target.closest(".panel[open]");
    if (sheet) {
      sheet.open = false;
      shield({ x: event.clientX, y: event.clientY });
    }
    const offer = document.getElementById("stranded");
    if (!offer) return tell("That needs the app, which cannot be reached just now. Leave this page open.");
    offer.scrollIntoView({ block: "nearest" });
    offer.animate({ boxShadow: ["0 0 0 4px var(--rose)", "none"] }, 900);
  },
  true,
);

// While they settle, and behind a slow tap, the style sheet has the controls let a tap fall through to here.
document.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  const early = document.querySelector(".waiting:not(.gone) #connection:not(:empty)") && !target.matches(".shield");
  if (target.closest("a, button, .panel > summary") || !(early || document.body.matches(".settling"))) return;
  const boxes = [...page().querySelectorAll("a, button, summary")].map((control) => control.getBoundingClientRect());
  if (!boxes.some(({ left, right, top, bottom }) => left <= x && x <= right && top <= y && y <= bottom)) return;
  shield({ x, y });
  tell(early ? EARLY : CROSSED);
});
