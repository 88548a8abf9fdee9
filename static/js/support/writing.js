// Writing text into a page.

const escaped = (name) => name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
const inAWord = (letter = "") => /[\p{L}\p{N}]/u.test(letter);

export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

// A browser's translation must leave the sentence's names alone, as with `say` in web/support/markup.py.
// The names are those that the page has marked already.
export function writeSentence(element, sentence) {
  const marked = [...document.querySelectorAll("bdi[translate=no]")].map(({ textContent }) => textContent);
  const names = [...new Set(marked)].filter(Boolean).sort((a, b) => b.length - a.length);
  const pieces = names.length ? sentence.split(new RegExp(`(${names.map(escaped).join("|")})`)) : [sentence];
  const nodes = pieces.map((piece, at) => {
    if (at % 2 === 0 || inAWord(pieces[at - 1].slice(-1)) || inAWord(pieces[at + 1][0])) return piece;
    const name = Object.assign(document.createElement("bdi"), { textContent: piece });
    name.setAttribute("translate", "no");
    return name;
  });
  element.replaceChildren(...nodes);
  return element;
}
