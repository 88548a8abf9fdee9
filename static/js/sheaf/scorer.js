// The hand scorer's page. No tap makes a request.

import "../support/capable.js";
import "../support/awake.js";
import { byId, cards, counts, deck, draw, notes, onPick, queryOf, remember, say, slots, write } from "./picker.js";
import { lessons, refusal } from "./sheaf.js";

const typed = byId("typed");
const reading = () => ({ partial: typed.partial.value, repeat: typed.repeat.value });
// The hand that Clear took away, until another card is picked.
let cleared = [];
// Text that has been typed but not scored yet.
let unscored = "";

function show(held, unread = false) {
  draw(held, reading());
  const ids = cards();
  if (ids.length) cleared = [];
  byId("clear").hidden = !ids.length && !cleared.length;
  write(byId("clear"), ids.length ? "Clear" : "Undo clear");
  teach(unread);
}

function teach(unread) {
  const ids = cards();
  const taught = Object.entries(lessons(deck(), counts(ids), reading()));
  byId("lessons").replaceChildren(...taught.flatMap(([heading, sentences]) => notes(heading, sentences)));
  byId("hand-text").textContent = handText(ids);
  // Offline, a typed hand that was refused stays in the field and the address.
  if (unread) return;
  address();
  typed.hand.value = unscored || handText(ids);
  if (unscored) return;
  typed.hand.removeAttribute("aria-invalid");
  byId("hand-error")?.remove();
}

// The address holds all that is on the page, and the rules lead back to it.
function address() {
  const more = { ...(cleared.length && { was: cleared.join() }), ...(unscored && { typed: unscored }) };
  remember({ hand: cards().join(), ...reading(), ...more });
  byId("link").value = `${location.origin}${location.pathname}?${queryOf({ hand: cards().join(), ...reading() })}`;
  byId("rules").search = new URLSearchParams({ back: location.pathname + location.search });
}

function handText(ids) {
  const named = (id) => {
    const count = ids.filter((other) => other === id).length;
    return `${count > 1 ? `${count} ` : ""}${deck().flowers.find((flower) => flower.id === id).name}`;
  };
  return [...new Set(ids)].map(named).join(", ");
}

// The plain forms only, such as "2 roses, ivy": the server reads the rest, and nothing here is guessed.
function readPlain(text) {
  const flower = (word) => deck().flowers[deck().spellings[word.replace(/[-_\s]/g, "")]]?.id;
  const ids = text.toLowerCase().split(/[,+;&]|\band\b/).filter((part) => part.trim()).flatMap((part) => {
    const [, count, name] = part.trim().match(/^(?:([1-7])\s*(?:[x×]\s)?)?\s*(.*)$/s);
    if (flower(name)) return Array(Number(count ?? 1)).fill(flower(name));
    const words = name.split(/\s+/);
    const splitName = words.some((word, at) => at && flower(words[at - 1] + word));
    return count || splitName ? [undefined] : words.map(flower);
  });
  return ids.every(Boolean) ? ids : null;
}

onPick((held) => {
  unscored = "";
  show(held);
});

byId("clear").addEventListener("click", (event) => {
  event.preventDefault();
  if (event.detail > 1) return;
  const restored = cleared;
  cleared = cards();
  unscored = "";
  show(restored);
});

typed.addEventListener("change", ({ target }) => target.type === "radio" && show(slots()));

typed.hand.addEventListener("input", () => {
  unscored = typed.hand.value;
  address();
});

typed.addEventListener("submit", (event) => {
  const ids = readPlain(typed.hand.value);
  if (!ids || refusal(deck(), counts(ids))) return;
  event.preventDefault();
  unscored = "";
  show(ids);
  typed.hand.blur();
  scrollTo(0, 0);
});

const query = new URLSearchParams(location.search);
unscored = byId("hand-error") ? typed.hand.value : (query.get("typed") ?? "");
cleared = readPlain(query.get("was") ?? "") ?? [];
if (refusal(deck(), counts(cleared))) cleared = [];

if ("shell" in byId("page").dataset) {
  // The service worker's copy of the page knows nothing of the address.
  for (const name of ["partial", "repeat"]) typed[name].value = query.get(name);
  const text = query.get("hand") ?? "";
  const ids = readPlain(text);
  const problem = ids ? refusal(deck(), counts(ids)) : "Offline, type a hand like this: 2 roses, ivy, daisy.";
  typed.hand.value = text;
  show(problem ? cleared : ids, Boolean(problem));
  say(problem);
} else if (!document.querySelector(".error, #message:not(:empty)")) {
  show(slots());
}
