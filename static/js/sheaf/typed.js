// Handles the form for typing a hand. The browser reads the usual ways of typing one, and the server reads the rest.

import * as handText from "./hand_text.js";
import { showFieldError } from "../support/notices.js";
import { request } from "../support/requests.js";
import { celebrate, counts, deck } from "./picker.js";
import { refusal } from "./sheaf.js";

const TIMEOUT_MS = 2500;
const EXAMPLE = "2 roses, ivy, daisy";

// Reads a hand with the page's deck.
export const readPlain = (text) => handText.readPlain(deck(), text);

// Returns an example of a typed hand that suits the page's deck.
export function example() {
  const { ids } = readPlain(EXAMPLE);
  if (ids && !refusal(deck(), counts(ids))) return EXAMPLE;
  const flowers = deck().flowers.slice(0, 2);
  return flowers.map(({ id }) => `1 ${id.replace(/\d/g, "")}`).join(", ");
}

// `reader` is the address of a page that reads a hand. Returns its `ids` or its `problem`, or null for no answer.
async function askServer(reader, text) {
  const url = new URL(reader, location);
  url.searchParams.set("hand", text);
  const answer = await request(url, { timeoutMs: TIMEOUT_MS });
  if (!answer) return null;
  const page = new DOMParser().parseFromString(answer.body, "text/html");
  const problem = page.getElementById("hand-error")?.textContent;
  if (problem) return { problem };
  const hand = page.querySelector("#picker [name=hand]");
  return hand && { ids: hand.value.split(",").filter(Boolean) };
}

async function read(text, reader) {
  const { ids, word } = readPlain(text);
  if (ids) return { ids, problem: refusal(deck(), counts(ids)) };
  const answer = reader && (await askServer(reader, text));
  if (answer) return answer;
  const cause = word
    ? `“${word.slice(0, 40)}” is not a flower in this deck.`
    : "That could be read in more than one way, or not at all.";
  return { problem: `${cause} Type a hand like this: ${example()}.` };
}

// Calls `use` with the card ids of each hand that is typed. `reader` returns the address of a page that can read the
// rarer forms, or nothing if there is no server to ask.
export function onTyped(reader, use) {
  document.addEventListener("submit", async (event) => {
    if (event.target.id !== "typed") return;
    event.preventDefault();
    const field = event.target.hand;
    const text = field.value;
    const { ids, problem } = await read(text, reader());
    if (!field.isConnected || field.value !== text) return;
    showFieldError(field, problem);
    if (problem) return;
    use(ids);
    field.blur();
    scrollTo(0, 0);
    celebrate();
  });
}
