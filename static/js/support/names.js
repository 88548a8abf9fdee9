// Checks and shortens names, as in companion/formats/text.py and companion/web/support/names.py.
// A test compares the two.

import { html } from "./writing.js";

// Wherever a name is cut, there is room for this many of its letters.
const ALWAYS_SHOWN = 4;
const LONGEST = 40;
const INVISIBLE = /[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g;
// These are not drawn. Tags after a black flag are kept, as they choose the flag.
const UNSEEN = /(🏴[\u{e0020}-\u{e007f}]+)|[\p{Default_Ignorable_Code_Point}\u2800]/gu;

export const cleanName = (typed) =>
  typed
    .replace(INVISIBLE, "")
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, " ")
    .trim();

// This key is equal for names that differ only in letter case, in the kind of apostrophe or hyphen, or by an unseen
// character.
export const personKey = (name) =>
  cleanName(name.replace(UNSEEN, "$1"))
    .replace(/[’‘ʼ`´′]/g, "'")
    .replace(/[‐‑‒–—−]/g, "-")
    .normalize("NFKC")
    .toLowerCase()
    .toUpperCase();

// Says why a game file could not hold this name beside the others, if it could not.
export function nameProblem(name, others) {
  const { length } = [...name];
  if (length > LONGEST) return `A name needs 1 to ${LONGEST} characters; this one has ${length}.`;
  if (!/[^\p{Cf}\p{Mn}\p{Zs}]/u.test(name)) return "A name needs at least one visible character.";
  return others.map(personKey).includes(personKey(name))
    ? `Two players are called ${name}. Add an initial to tell them apart.`
    : "";
}

export const initial = (name) => [...(name.match(/[\p{L}\p{N}]/u) ?? [...name])[0].toUpperCase()][0];

function shared(one, other) {
  const [ours, theirs] = [[...one], [...other]];
  const differs = ours.findIndex((letter, at) => letter !== theirs[at]);
  return differs < 0 ? ours.length : differs;
}

const size = (text) => [...text].length;
const mostShared = (names, name) =>
  Math.max(
    0,
    ...names.filter((other) => other !== name && size(other) > ALWAYS_SHOWN).map((other) => shared(name, other)),
  );
const sharedWords = (names, name) =>
  [...name]
    .slice(0, mostShared(names, name))
    .join("")
    .replace(/[^ ]*$/, "");

// Splits a name into the words that it shares with another, any further shared letters, and the rest.
export function nameParts(names, name) {
  let [words, common] = [sharedWords(names, name), mostShared(names, name)];
  const rest = name.slice(words.length);
  // "Grandma Rose" must not become "Rose" where that could be someone else.
  const others = names
    .filter((other) => !other.startsWith(words))
    .map((other) => other.slice(sharedWords(names, other).length));
  if (others.some((other) => shared(rest, other) >= Math.min(ALWAYS_SHOWN, size(rest)))) words = "";
  if (common - size(words) < ALWAYS_SHOWN || common === size(name)) common = size(words);
  return [words, [...name].slice(size(words), common).join(""), [...name].slice(common).join("")];
}

export function shortName(names, seat) {
  const [words, letters, own] = nameParts(names, names[seat]);
  if (!words && !letters) return html`<bdi class="clip" translate="no">${own}</bdi>`;
  const part = (text) => html`<i data-part="${text}"></i>`;
  const parts = html`<span aria-hidden="true"><span>${part(letters)}${part(own)}</span>${part(words)}</span>`;
  return html`<bdi class="parted" translate="no"><span class="unseen">${names[seat]}</span>${parts}</bdi>`;
}
