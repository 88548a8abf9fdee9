// Writing text and markup into a page.

const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&#34;", "'": "&#39;" };
const RIGHT_TO_LEFT = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]+";
const RIGHT_TO_LEFT_WORDS = new RegExp(`^${RIGHT_TO_LEFT}(?:[ \\u200c-]+${RIGHT_TO_LEFT})*`);
// A pattern of every script's letters is slow to compile, so there is one, and no name goes into it.
const WORD_LETTER = /[\p{L}\p{N}_]/u;

// HTML that is safe to write as it is. Its field is named as an element's is.
export class Markup {
  constructor(outerHTML) {
    this.outerHTML = outerHTML;
  }
}

export const escaped = (value) => String(value).replace(/[&<>"']/g, (letter) => ENTITIES[letter]);

function markupOf(value) {
  if (Array.isArray(value)) return value.map(markupOf).join("");
  if (value === false || value === null || value === undefined) return "";
  return value.outerHTML ?? escaped(value);
}

// A tag for template literals. A value stays text, unless it is an element or markup.
export const html = (strings, ...values) => new Markup(String.raw({ raw: strings }, ...values.map(markupOf)));

export function elements(markup) {
  const template = Object.assign(document.createElement("template"), { innerHTML: markupOf(markup) });
  return [...template.content.children];
}

const isWordLetter = (letter = "") => WORD_LETTER.test(letter);

// Returns whether a name stands at that place as whole words. A letter may take two places.
function standsAt(sentence, at, name) {
  if (!sentence.startsWith(name, at)) return false;
  const before = [...sentence.slice(Math.max(at - 2, 0), at)].pop();
  const [after] = sentence.slice(at + name.length);
  return !isWordLetter(before) && !isWordLetter(after);
}

// Keeps the names in a sentence from a browser's translation, and isolates its right-to-left words.
// It gives the same markup as `say` in companion/web/support/markup.py.
export function say(sentence, names) {
  const longestFirst = names.filter(Boolean).sort((a, b) => b.length - a.length);
  const pieces = [];
  // Safari before 16.4 has no look-behind, so the sentence is read from left to right.
  for (let at = 0; at < sentence.length;) {
    const found =
      longestFirst.find((name) => standsAt(sentence, at, name)) ?? sentence.slice(at).match(RIGHT_TO_LEFT_WORDS)?.[0];
    pieces.push(found ? html`<bdi translate="no">${found}</bdi>` : sentence[at]);
    at += found?.length ?? 1;
  }
  return html`${pieces}`;
}

// Returns the names that the page has marked already.
export const namesHere = () => [...document.querySelectorAll("bdi[translate=no]")].map((name) => name.textContent);

export const sayHere = (sentence) => say(sentence, namesHere());

export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

export const writeMarkup = (element, markup) => Object.assign(element, { innerHTML: markupOf(markup) });
