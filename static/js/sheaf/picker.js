// The card picker. The page's seven slots are its only state, so the server can redraw it at any time.

import { afterFrame } from "../support/touch.js";
import { refusal, score, total } from "./sheaf.js";

export const byId = (id) => document.getElementById(id);
const flowerButton = (id) => byId("picker").querySelector(`button[value="${id}"]`);

// A page keeps to one game, and a game to one deck.
let parsed;
export const deck = (root = document) => (parsed ??= JSON.parse(root.querySelector("#deck").textContent));

// Card ids by slot. A card taken out leaves a gap, so that a double tap cannot take its neighbour too.
export const slots = () => [...byId("slots").children].map((slot) => slot.dataset.card);
export const cards = () => slots().filter(Boolean);
export const counts = (ids) => deck().flowers.map((flower) => ids.filter((id) => id === flower.id).length);

export function handText(ids) {
  const named = (id) => {
    const count = ids.filter((other) => other === id).length;
    return `${count > 1 ? `${count} ` : ""}${deck().flowers.find((flower) => flower.id === id).name}`;
  };
  return [...new Set(ids)].map(named).join(", ");
}

export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

// A calm message is news, not a refusal.
export function say(message, calm = false) {
  write(byId("message"), message);
  byId("message").classList.toggle("calm", calm);
}

export function onPick(changed) {
  document.addEventListener("submit", (event) => {
    if (event.target.id !== "picker") return;
    event.preventDefault();
    const { name, value } = event.submitter;
    const held = slots();
    const refused = name === "add" ? refusal(deck(), counts([...held, value])) : "";
    if (refused) return say(refused);
    if (name === "add") held[held.indexOf(undefined)] = value;
    else {
      // The emptied slot is about to be disabled, which would strand the keyboard.
      flowerButton(held[value]).focus({ preventScroll: true });
      held[value] = undefined;
    }
    changed(held);
  });
}

// No line of a breakdown is lower than this, in pixels.
const LINE = 40;
let drawing;

// All that is in view is drawn at once. If the breakdown runs past the foot of the screen, the rest of it, and whatever
// `below` draws, follow the frame. Nothing that they move can then be under a finger.
export function draw(held, reading, below) {
  const room = innerHeight - byId("breakdown").getBoundingClientRect().top;
  const hand = counts(held);
  [...byId("slots").children].forEach((slot, at) => {
    if (slot.dataset.card === held[at]) return;
    const flower = deck().flowers.find(({ id }) => id === held[at]);
    slot.disabled = !flower;
    slot.setAttribute("aria-label", flower ? `Remove ${flower.name}` : "Empty");
    slot.replaceChildren(...(flower ? [flowerButton(flower.id).firstElementChild.cloneNode(true)] : []));
    if (flower) slot.dataset.card = flower.id;
    else delete slot.dataset.card;
  });
  byId("picker").querySelectorAll("button").forEach((button, at) => {
    write(button.lastElementChild, hand[at] || "");
    button.classList.toggle("picked", hand[at] > 0);
  });
  const ids = cards();
  const drawn = ids.join();
  write(byId("held"), `${ids.length} of ${deck().handSize} cards`);
  byId("total").firstChild.data = total(deck(), hand, reading);
  for (const field of document.querySelectorAll('[type="hidden"]:is([name="hand"], [name="was"])')) {
    field.value = drawn;
  }
  say("");
  const scored = drawn && score(deck(), hand, reading);
  const whole = () => (explain(scored), below?.());
  const mine = (drawing = {});
  if (!explain(scored, Math.max(Math.ceil(room / LINE), 0))) return below?.();
  afterFrame(() => mine === drawing && byId("slots") && cards().join() === drawn && whole());
}

export const queryOf = (fields) => new URLSearchParams(fields).toString().replaceAll("%2C", ",");

export function remember(query) {
  try {
    history.replaceState(history.state, "", `?${queryOf(query)}`);
  } catch {
    // Safari limits how often the address may change; the next tap sets it.
  }
}

export function notes(heading, sentences) {
  const items = sentences.map((sentence) => element("li", "", sentence));
  return items.length ? [element("h2", "", heading), element("ul", "notes", ...items)] : [];
}

// Keeps the children that are as they should be, so that the browser need not draw them again.
// The key is an attribute, which goes when a page from the server is merged over its element.
function arrange(parent, wanted) {
  const old = [...parent.children];
  const children = wanted.map(([key, make]) => {
    const at = old.findIndex(({ dataset }) => dataset.key === key);
    const child = at < 0 ? make() : old.splice(at, 1)[0];
    if (at < 0) child.dataset.key = key;
    return child;
  });
  for (const child of old) child.remove();
  children.forEach((child, at) => parent.children[at] === child || parent.insertBefore(child, parent.children[at]));
  return children;
}

// Draws the first `most` lines, and says whether it had that many.
function explain(scored, most = Infinity) {
  const points = (number) => element("b", "", number ? `+${number}` : "0");
  const card = ([id, missing]) => element("i", `f-${id}${missing ? " ghost" : ""}`);
  const combo = ({ cards, text }) => element("div", "combo", element("span", "cards", ...cards.map(card)), element("span", "", text));
  const line = (own) => element("li", "", points(own.points), " ", combo(own));
  const row = ({ name, points: total, lines }) => {
    const details = element("div", "", element("strong", "", name), element("ul", "combos", ...lines.map(line)));
    return element("li", "", points(total), " ", details);
  };
  const item = (own) => [JSON.stringify(own), () => (own.lines ? row : line)(own)];
  const made = scored ? [scored.variety, ...scored.groups.map((group) => (group.lines.length > 1 ? group : group.lines[0]))] : [];
  const lists = [["lead", "Where the points came from", "combos", made], ["", "Combos missed", "combos missed", scored.missed ?? []]].filter((list) => list[3].length);
  const parts = lists.flatMap(([lead, heading, kind]) => [[heading, () => element("h2", lead, heading)], [kind, () => element("ul", kind)]]);
  const drawn = arrange(byId("breakdown"), parts);
  let left = most;
  lists.forEach(([, , , lines], at) => {
    arrange(drawn[2 * at + 1], lines.slice(0, Math.max(left, 0)).map(item));
    left -= lines.length;
  });
  return left <= 0;
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}
