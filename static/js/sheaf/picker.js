// The card picker. The page's seven slots are its only state, so the server can redraw it at any time.

import { shieldRepeats } from "../support/touch.js";
import { write } from "../support/writing.js";
import { drawScored, present } from "./scored.js";
import { countsIn, flowerOf, refusal, total } from "./sheaf.js";

export const byId = (id) => document.getElementById(id);
const flowerButton = (id) => byId("picker").querySelector(`button[value="${id}"]`);

// A page keeps to one game, and a game to one deck.
let parsed;
export const deck = (root = document) => (parsed ??= JSON.parse(root.querySelector("#deck").textContent));

// Card ids by slot. A card taken out leaves a gap, so that a double tap cannot take its neighbour too.
export const slots = () => [...byId("slots").children].map((slot) => slot.dataset.card);
export const cards = () => slots().filter(Boolean);
export const counts = (ids) => countsIn(deck(), ids);

export const gathered = () => byId("tray").classList.contains("gathered");

// A calm message is news, not a refusal.
export function say(message, calm = false) {
  write(byId("message"), message);
  byId("message").classList.toggle("calm", calm);
}

export function onPick(changed) {
  document.addEventListener("submit", (event) => {
    if (event.target.id !== "picker") return;
    event.preventDefault();
    const { name, value } = event.submitter;
    if (name === "change") {
      spread(gathered());
      (gathered() ? byId("sheaf") : byId("slots").firstElementChild).focus({ preventScroll: true });
      return scrollTo(0, 0);
    }
    const held = slots();
    const refused = name === "add" ? refusal(deck(), counts([...held, value])) : "";
    if (refused) return say(refused);
    if (name === "add") held[held.indexOf(undefined)] = value;
    else {
      // The emptied slot is about to be disabled, which would strand the keyboard.
      flowerButton(held[value]).focus({ preventScroll: true });
      held[value] = undefined;
    }
    changed(held);
    celebrate();
  });
}

// A full hand is gathered into its sheaf, in the place of the slots and the flowers.
function gatherIf(wanted) {
  const complete = cards().length === deck().handSize;
  byId("tray").classList.toggle("gathered", complete && wanted);
  byId("change").hidden = !complete;
  write(byId("change"), gathered() ? "Change a card" : "See the sheaf");
}

// Lays a full hand's cards out again to be changed, or gathers them.
function spread(wanted = true) {
  gatherIf(!wanted);
  say(wanted ? "Tap one of your cards to take it out." : "", true);
}

// Called when the player has just picked or typed cards, which may have completed the hand.
export function celebrate() {
  if (!gathered()) return;
  scrollTo(0, 0);
  byId("sheaf").focus({ preventScroll: true });
  shieldRepeats();
  present(byId("scored"));
}

export function draw(held, reading) {
  const hand = counts(held);
  [...byId("slots").children].forEach((slot, at) => {
    if (slot.dataset.card === held[at]) return;
    const flower = flowerOf(deck(), held[at]);
    slot.disabled = !flower;
    slot.setAttribute("aria-label", flower ? `Remove ${flower.name}` : "Empty");
    slot.replaceChildren(...(flower ? [flowerButton(flower.id).firstElementChild.cloneNode(true)] : []));
    if (flower) slot.dataset.card = flower.id;
    else delete slot.dataset.card;
  });
  byId("picker")
    .querySelectorAll("button")
    .forEach((button, at) => {
      write(button.lastElementChild, hand[at] || "");
      button.classList.toggle("picked", hand[at] > 0);
    });
  const ids = cards();
  write(byId("held"), `${ids.length} of ${deck().handSize} cards`);
  write(byId("total"), total(deck(), hand, reading));
  for (const field of document.querySelectorAll('[type="hidden"]:is([name="hand"], [name="was"])')) {
    field.value = ids.join();
  }
  say("");
  drawScored(byId("scored"), deck(), ids, reading);
  gatherIf(true);
}

export const queryOf = (fields) => new URLSearchParams(fields).toString().replaceAll("%2C", ",");

export function remember(query) {
  try {
    history.replaceState(history.state, "", `?${queryOf(query)}`);
  } catch {
    // Safari limits how often the address may change; the next tap sets it.
  }
}
