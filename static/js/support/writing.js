// Writing text and markup into a page.

const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&#34;", "'": "&#39;" };
const RIGHT_TO_LEFT = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]+";
const RIGHT_TO_LEFT_WORDS = `${RIGHT_TO_LEFT}(?:[ \\u200c-]+${RIGHT_TO_LEFT})*`;
const WORD_LETTER = "[\\p{L}\\p{N}_]";
const ENDS_IN_A_WORD = new RegExp(`${WORD_LETTER}$`, "u");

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

const literally = (name) => name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

// Keeps the names in a sentence from a browser's translation, and isolates its right-to-left words.
// It gives the same markup as `say` in companion/web/support/markup.py.
export function say(sentence, names) {
  const longestFirst = names.filter(Boolean).sort((a, b) => b.length - a.length);
  const wholeNames = longestFirst.map((name) => `${literally(name)}(?!${WORD_LETTER})`);
  const atWordStart = new RegExp(`^(?:${[...wholeNames, RIGHT_TO_LEFT_WORDS].join("|")})`, "u");
  const withinWord = new RegExp(`^${RIGHT_TO_LEFT_WORDS}`, "u");
  const pieces = [];
  // Safari before 16.4 has no look-behind, so the sentence is read from left to right.
  for (let at = 0; at < sentence.length;) {
    const pattern = ENDS_IN_A_WORD.test(sentence.slice(Math.max(at - 2, 0), at)) ? withinWord : atWordStart;
    const [found] = sentence.slice(at).match(pattern) ?? [];
    pieces.push(found ? html`<bdi translate="no">${found}</bdi>` : sentence[at]);
    at += found?.length ?? 1;
  }
  return html`${pieces}`;
}

// The names are those that the page has marked already.
export const sayHere = (sentence) =>
  say(
    sentence,
    [...document.querySelectorAll("bdi[translate=no]")].map((name) => name.textContent),
  );

export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

export const writeMarkup = (element, markup) => Object.assign(element, { innerHTML: markupOf(markup) });
