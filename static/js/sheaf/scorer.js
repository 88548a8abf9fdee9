// The hand scorer's page. No tap makes a request.

import "../support/capable.js";
import "../support/awake.js";
import "../support/picture.js";
import { showFieldError } from "../support/notices.js";
import { afterFrame } from "../support/touch.js";
import { write } from "../support/writing.js";
import { byId, cards, counts, deck, draw, gathered, onPick, queryOf, remember, say, slots } from "./picker.js";
import { handText, refusal } from "./sheaf.js";
import { example, onTyped, readPlain } from "./typed.js";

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
  byId("link").value = `${location.origin}${location.pathname}?${queryOf({ hand: ids.join(), ...reading() })}`;
  // Offline, a typed hand that was refused stays in the field and the address.
  if (unread) return;
  typed.hand.value = unscored || handText(deck(), ids);
  if (!unscored) showFieldError(typed.hand, "");
  afterFrame(address);
}

// The address holds all that is on the page, and the rules lead back to it.
function address() {
  const more = { ...(cleared.length && { was: cleared.join() }), ...(unscored && { typed: unscored }) };
  remember({ hand: cards().join(), ...reading(), ...more });
  byId("rules").search = new URLSearchParams({ back: location.pathname + location.search });
}

onPick((held) => {
  unscored = "";
  show(held);
});

function clear(event) {
  event.preventDefault();
  if (event.detail > 1) return;
  const restored = cleared;
  cleared = cards();
  unscored = "";
  show(restored);
  scrollTo(0, 0);
  (gathered() ? byId("sheaf") : byId("clear")).focus({ preventScroll: true });
}

for (const id of ["clear", "next-hand"]) byId(id).addEventListener("click", clear);

typed.addEventListener("change", ({ target }) => target.type === "radio" && show(slots()));

typed.hand.addEventListener("input", () => {
  unscored = typed.hand.value;
  address();
});

const shell = "shell" in byId("page").dataset;

onTyped(
  () => !shell && location.pathname,
  (ids) => {
    unscored = "";
    show(ids);
  },
);

const query = new URLSearchParams(location.search);
unscored = byId("hand-error") ? typed.hand.value : (query.get("typed") ?? "");
cleared = readPlain(query.get("was") ?? "").ids ?? [];
if (refusal(deck(), counts(cleared))) cleared = [];

if (shell) {
  // A copy that was made for use without the server knows nothing of the address.
  for (const name of ["partial", "repeat"]) typed[name].value = query.get(name);
  const text = query.get("hand") ?? "";
  const { ids } = readPlain(text);
  const problem = ids ? refusal(deck(), counts(ids)) : `Offline, type a hand like this: ${example()}.`;
  typed.hand.value = text;
  show(problem ? cleared : ids, Boolean(problem));
  say(problem);
} else if (!document.querySelector(".error, #message:not(:empty)")) {
  show(slots());
}
