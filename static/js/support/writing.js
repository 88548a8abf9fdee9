// Writing text and markup into a page.

const entity = (letter) => `&#${letter.charCodeAt(0)};`;
const literally = (name) => name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
const inAWord = (letter = "") => /[\p{L}\p{N}]/u.test(letter);

function markupOf(value) {
  if (Array.isArray(value)) return value.map(markupOf).join("");
  if (value === false || value === null || value === undefined) return "";
  return value.outerHTML ?? String(value).replace(/[&<>"']/g, entity);
}

// A tag for template literals. A value stays text, unless it is an element or came from this tag.
export const html = (strings, ...values) => ({ outerHTML: String.raw({ raw: strings }, ...values.map(markupOf)) });

export function elements(markup) {
  const template = Object.assign(document.createElement("template"), { innerHTML: markupOf(markup) });
  return [...template.content.children];
}

export const named = (name) => html`<bdi translate="no">${name}</bdi>`;

// A browser's translation must leave the sentence's names alone, as with `say` in web/support/markup.py.
export function say(sentence, names) {
  const longestFirst = [...new Set(names)].filter(Boolean).sort((a, b) => b.length - a.length);
  const pieces = longestFirst.length
    ? sentence.split(new RegExp(`(${longestFirst.map(literally).join("|")})`))
    : [sentence];
  const isName = (at) => at % 2 && !inAWord(pieces[at - 1].slice(-1)) && !inAWord(pieces[at + 1][0]);
  return html`${pieces.map((piece, at) => (isName(at) ? named(piece) : piece))}`;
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
export const writeSentence = (element, sentence) => writeMarkup(element, sayHere(sentence));
