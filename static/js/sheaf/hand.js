// Handles the screen for entering a hand, at a Sheaf table or on the pad.

import "../support/capable.js";
import { gather } from "../support/bouquet.js";
import { saveFields, draftKey, writeDraft } from "../support/drafts.js";
import { once } from "../support/motion.js";
import { currentUrl, replaceUrl } from "../table/history.js";
import { byId, cards, counts, deck, draw, gathered, onPick, say, slots } from "./picker.js";
import { handText } from "./sheaf.js";
import { onTyped } from "./typed.js";

// These are the slots before each tap on this screen, and the draft key of the hand that they belong to.
let undoStack = [];
let undoStackOwner;

export const ids = (text) => text.split(",").filter(Boolean);
const picking = () => Boolean(byId("save")) && cards().join() !== byId("save").dataset.saved;

function show(held) {
  const save = byId("save");
  draw(held, { partial: save.dataset.partial, repeat: save.dataset.repeatRuling });
  byId("next").disabled = cards().length < deck().handSize;
  save.closest("[data-hold]").toggleAttribute("data-dirty", picking());
  for (const name of document.querySelectorAll("[data-takes-cards]")) {
    const query = new URLSearchParams(name.search);
    if (cards().length) query.set("hand", cards().join());
    else query.delete("hand");
    name.search = query;
  }
  if (picking()) saveFields(save, "hand");
  else writeDraft(draftKey(save), null);
  followScreen();
}

// Starts afresh, at the top, if the screen now shows another hand.
// While cards are being picked, it enables Undo, and puts this player and round in the address for a reload.
function followScreen() {
  const form = byId("save") && draftKey(byId("save"));
  if (form && undoStackOwner && form !== undoStackOwner) scrollTo(0, 0);
  if (form !== undoStackOwner) undoStack = [];
  undoStackOwner = form;
  if (!picking()) return;
  byId("undo").disabled = false;
  if (currentUrl() !== byId("save").action && !byId("hand-error")) replaceUrl(byId("save").action);
}

// Undoes the last tap on the picker, and says which flowers changed.
function takeBack() {
  const [now, saved] = [cards(), ids(byId("save").dataset.saved)];
  show(undoStack.pop() ?? (saved.length ? saved : now.slice(0, -1)));
  const names = (more, fewer) =>
    deck()
      .flowers.filter((_, at) => more[at] > fewer[at])
      .map(({ name }) => name)
      .join(", ");
  const [before, after] = [counts(now), counts(cards())];
  const [out, back] = [names(before, after), names(after, before)];
  say([out && `Took back ${out}.`, back && `Put back ${back}.`].filter(Boolean).join(" "), true);
}

function pickAll(held) {
  undoStack.push(slots());
  show(held);
}

onPick(pickAll);

// A table's server reads the rarer ways of typing a hand. The pad's form has no version, and no server to ask.
onTyped(
  () => byId("save").elements.version && byId("save").action,
  (typed) => {
    byId("typed").hand.value = "";
    pickAll(typed);
  },
);

once("#winner", (winner) => winner.querySelectorAll(".bouquet").forEach((bouquet) => gather(bouquet)));

// Another phone's news must not fold the flowers away from someone who has asked to change a card.
document.addEventListener("submit", ({ submitter }) => {
  if (submitter?.id === "change")
    submitter.closest("[data-hold]").toggleAttribute("data-dirty", picking() || !gathered());
});

document.addEventListener(
  "submit",
  (event) => {
    const { id, dataset } = event.target;
    if (id === "save") dataset.told = `${dataset.name} held ${handText(deck(), cards())}.`;
    if (event.submitter?.id !== "undo" || !(picking() || undoStack.length)) return;
    event.preventDefault();
    event.stopPropagation();
    takeBack();
  },
  true,
);

// Cards that go along to another name are no longer this player's.
document.addEventListener(
  "click",
  ({ target }) => {
    if (target.closest("[data-takes-cards]:not([aria-current])")) writeDraft(draftKey(byId("save")), null);
  },
  true,
);

document.addEventListener("refilled", ({ target }) => {
  if (target.id !== "save") return;
  show(ids(target.hand.value));
  say("Picked earlier, and not saved yet.", true);
});

for (const name of ["ready", "shown"]) {
  document.addEventListener(name, () => {
    undoStack = [];
    followScreen();
  });
}
document.addEventListener("updated", followScreen);
