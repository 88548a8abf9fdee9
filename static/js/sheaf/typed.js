// A typed hand, read without leaving the page. The usual forms are read here and the rest by the server; nothing is guessed.

import { complain } from "../support/notices.js";
import { request } from "../support/requests.js";
import { celebrate, counts, deck } from "./picker.js";
import { refusal } from "./sheaf.js";

const TIMEOUT_MS = 2500;
// By its tokens (Flower, Number, Article): counts before their flowers, or one flower and its count.
const PLAIN = /^(?:(?:Nx?F|AF)*F*|Fx?N|F\(N\))$/;

const own = (table, word) => (Object.keys(table).includes(word) ? table[word] : undefined);

function tokens(text) {
  const words = text.match(/\d+|\p{L}+|[^ _'’"“”-]/gu) ?? [];
  const found = [];
  while (words.length) {
    // The longest run of words wins, so that "prim rose" is not read as a Rose.
    const length = [4, 3, 2, 1].find((size) => own(deck().spellings, words.slice(0, size).join("")) >= 0);
    const word = words.splice(0, length ?? 1).join("");
    const count = /^\d+$/.test(word) ? Number(word) : own(deck().counts, word);
    if (length) found.push({ kind: "F", id: deck().flowers[deck().spellings[word]].id });
    else if (count >= 0) found.push({ kind: count < 100 ? "N" : "?", count });
    else if (deck().articles.includes(word)) found.push({ kind: "A" });
    else if (/^(?:[,+;&.]|and)$/.test(word)) found.push({ kind: "," });
    else found.push(/^[x×*]$/.test(word) ? { kind: "x" } : { kind: /^[()]$/.test(word) ? word : "?", word });
  }
  return found;
}

// Gives the hand's `ids`, or else any `word` that is no flower.
export function readPlain(typed) {
  const text = typed.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  const found = tokens(text);
  const groups = found
    .map(({ kind }) => kind)
    .join("")
    .split(",");
  if (/-\d|\d\.\d/.test(text) || !groups.every((group) => PLAIN.test(group)))
    return { word: found.find(({ word }) => /^\p{L}/u.test(word ?? ""))?.word };
  const said = found.filter(({ kind }) => "FNA,".includes(kind));
  const countOf = (at) => said[at - 1]?.count ?? (said[at + 2]?.id ? 1 : said[at + 1]?.count) ?? 1;
  return { ids: said.flatMap(({ id }, at) => (id ? Array(countOf(at)).fill(id) : [])) };
}

export function example() {
  const { ids } = readPlain("2 roses, ivy, daisy");
  const fits = ids && !refusal(deck(), counts(ids));
  return fits
    ? "2 roses, ivy, daisy"
    : deck()
        .flowers.slice(0, 2)
        .map(({ id }) => `1 ${id.replace(/\d/g, "")}`)
        .join(", ");
}

// `reader` is the address of a page that reads a hand. Null if it does not answer.
async function ask(reader, text) {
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
  const cause = word
    ? `“${word.slice(0, 40)}” is not a flower in this deck.`
    : "That could be read in more than one way, or not at all.";
  return (reader && (await ask(reader, text))) || { problem: `${cause} Type a hand like this: ${example()}.` };
}

export function onTyped(reader, use) {
  document.addEventListener("submit", async (event) => {
    if (event.target.id !== "typed") return;
    event.preventDefault();
    const field = event.target.hand;
    const text = field.value;
    const { ids, problem } = await read(text, reader());
    if (!field.isConnected || field.value !== text) return;
    complain(field, problem);
    if (problem) return;
    use(ids);
    field.blur();
    scrollTo(0, 0);
    celebrate();
  });
}
