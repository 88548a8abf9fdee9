// Reads the usual ways of typing a hand of flowers, such as "2 roses, ivy". It guesses nothing, and needs no page.
// A test checks that companion/formats/typed.py reads the same cards from whatever is accepted here.

// Each token has a one-letter kind: F for a flower, N for a number, A for an article, x for "times", and ? for anything
// unknown. A bracket is its own kind, and every separator has the kind ",".
// Between separators there may be counts before their flowers, or else one flower and its count.
const USUAL_FORM = /^(?:(?:Nx?F|AF)*F*|Fx?N|F\(N\))$/;
const NEGATIVE_OR_DECIMAL = /-\d|\d\.\d/;
const MAX_COUNT = 99;

// A typed word such as "constructor" must not find what every object inherits.
const lookUp = (table, word) => (Object.keys(table).includes(word) ? table[word] : undefined);

// Takes the longest run of words that spells a flower, so that "prim rose" is not read as a Rose.
function takeFlower(deck, words) {
  for (const length of [4, 3, 2, 1]) {
    const index = lookUp(deck.spellings, words.slice(0, length).join(""));
    if (index === undefined) continue;
    words.splice(0, length);
    return { kind: "F", id: deck.flowers[index].id };
  }
  return null;
}

function otherToken(deck, word) {
  const count = /^\d+$/.test(word) ? Number(word) : lookUp(deck.counts, word);
  if (count !== undefined) return { kind: count <= MAX_COUNT ? "N" : "?", count };
  if (deck.articles.includes(word)) return { kind: "A" };
  if (/^(?:[,+;&.]|and)$/.test(word)) return { kind: "," };
  if (/^[x×*]$/.test(word)) return { kind: "x" };
  if (/^[()]$/.test(word)) return { kind: word };
  return { kind: "?", word };
}

function tokenize(deck, text) {
  const words = text.match(/\d+|\p{L}+|[^ _'’"“”-]/gu) ?? [];
  const tokens = [];
  while (words.length) tokens.push(takeFlower(deck, words) ?? otherToken(deck, words.shift()));
  return tokens;
}

// A flower's count comes before it. It may also follow it, if no other flower comes after that count.
function countOf(tokens, at) {
  const before = tokens[at - 1]?.count;
  const after = tokens[at + 2]?.id ? undefined : tokens[at + 1]?.count;
  return before ?? after ?? 1;
}

// Returns the hand's card `ids`. If the text is not in a usual form, it returns the first unknown `word`, if any.
export function readPlain(deck, typed) {
  const text = typed.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  const tokens = tokenize(deck, text);
  const kinds = tokens.map(({ kind }) => kind).join("");
  const isUsual = kinds.split(",").every((group) => USUAL_FORM.test(group));
  if (!isUsual || NEGATIVE_OR_DECIMAL.test(text)) {
    const unknown = tokens.find(({ word }) => word && /^\p{L}/u.test(word));
    return { word: unknown?.word };
  }
  const meaningful = tokens.filter(({ kind }) => "FNA,".includes(kind));
  return { ids: meaningful.flatMap(({ id }, at) => (id ? Array(countOf(meaningful, at)).fill(id) : [])) };
}
