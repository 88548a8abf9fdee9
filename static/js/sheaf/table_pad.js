// With the server gone, a Sheaf table's phone is still passed round: each hand is scored, shown and queued, and they are added up.

import "../support/capable.js";
import { writeSentence } from "../support/writing.js";
import { keyOf, store } from "../support/drafts.js";
import { counted, ordinal, places, ranking, verdict } from "../support/places.js";
import { alsoForesee } from "../table/ahead.js";
import { gone } from "../table/connection.js";
import { base, discard, hold, queued, takesBack } from "../table/outbox.js";
import { keepPadFetched } from "../table/pad.js";
import { page, parse, restOn } from "../table/screen.js";
import { flush, local, showLocal } from "../table/sync.js";
import { conclude, follow, rename } from "../table/trail.js";
import { ids, pickAll } from "./hand.js";
import { byId, cards, counts, deck, draw } from "./picker.js";
import { sum, total } from "./sheaf.js";

const SCORING = ["hand", "end-round", "finish"];

let blank;
// The table as the server last told it.
let told;

keepPadFetched((html) => {
  blank = parse(html).root;
  deck(blank);
  if (gone()) takeOver();
});

const tableOn = (root) => root.querySelector("#stranded")?.dataset.table;
const roundOf = (url) => Number(new URL(url).searchParams.get("round"));
const address = (query) => new URL(`${base}?${new URLSearchParams(query)}`, location).href;

function reading() {
  const { partial, repeatRuling } = blank.querySelector("#save").dataset;
  return { partial, repeat: repeatRuling };
}

// The queued taps that no Undo among them takes back.
const standing = () => queued().reduce((taps, tap) => (takesBack(tap) ? taps.slice(0, -1) : [...taps, tap]), []);
const scoring = ({ fields }) => SCORING.includes(fields.do);

function withQueue() {
  const table = JSON.parse((told = tableOn(page()) ?? told));
  for (const { fields, url } of standing()) {
    if (fields.do === "hand") {
      table.points[roundOf(url) - 1][fields.player] = total(deck(), counts(ids(fields.hand)), reading());
      if (roundOf(url) === table.points.length) table.hands[fields.player] = fields.hand;
    } else if (fields.do === "end-round") {
      table.points.push(table.names.map(() => 0));
      table.hands.fill(null);
      table.order.push(table.order.shift());
    } else if (fields.do === "finish") table.over = true;
  }
  return { ...table, round: table.points.length, missing: table.order.filter((seat) => !table.hands[seat]) };
}

function drawHand(root, { names, order, hands, missing, round, over }, seat) {
  const saved = hands[seat] ?? "";
  for (const chip of root.querySelectorAll("#players a")) {
    const at = Number(chip.dataset.seat);
    if (at === seat) chip.setAttribute("aria-current", "true");
    if (!hands[at]) chip.querySelector("[data-entered]").remove();
    if (!hands[at] && !order.includes(at)) chip.remove();
  }
  root.querySelectorAll(".tray h2").forEach((heading, at) => at === seat || heading.remove());
  root.querySelector("#sheaf bdi").textContent = names[seat];
  const save = root.querySelector("#save");
  save.action = address({ player: seat, round, ...(over && { correct: 1 }) });
  save.player.value = seat;
  Object.assign(save.dataset, { seat, name: names[seat], saved, draft: `over ${saved}`, draftOf: `hand ${round} ${seat} ${base}` });
  const following = missing.find((other) => other !== seat);
  const label = saved ? `Replace ${names[seat]}'s hand` : following === undefined ? "Save and add up" : `Next: ${names[following]}`;
  writeSentence(root.querySelector("#next span"), label);
  root.querySelector("#next").disabled = !saved;
  return save.action;
}

function drawStandings(root, { names, order, points, hands, missing, round, over }) {
  const totals = names.map((_, seat) => sum(points.map((deal) => deal[seat])));
  const placed = places(totals.map((own) => [own]));
  const rows = [...root.querySelectorAll("#grid tbody tr")];
  for (const seat of ranking(placed)) {
    const row = rows[seat];
    const now = points[round - 1][seat];
    row.querySelector("small").textContent = ordinal(placed[seat]);
    row.cells[1].textContent = round > 1 ? totals[seat] - now : "–";
    if (hands[seat] || order.includes(seat)) row.querySelector("b").textContent = hands[seat] ? now : "Enter";
    else row.cells[2].textContent = "Away";
    row.cells[3].textContent = totals[seat];
    row.parentNode.append(row);
  }
  writeSentence(root.querySelector(".winner h2"), `${verdict(names, placed)}!`);
  root.querySelector(".winner p").textContent = `with ${counted(Math.max(...totals), "point")}`;
  if (!over) root.querySelector(".winner").remove();
  if (over || missing.length) root.querySelector("#moves").remove();
  root.querySelector("thead th:nth-child(3)").textContent = `Round ${round}`;
  root.className = "standings";
  return address(over ? {} : { view: "standings" });
}

// Without a seat it shows the next hand that is missing; with null, or none missing, the standings.
function present(chosen, how = conclude) {
  const table = withQueue();
  const seat = chosen === undefined && !table.over ? (table.missing[0] ?? null) : (chosen ?? null);
  const root = blank.cloneNode(true);
  Object.assign(root.dataset, { live: "pulse", ...page().dataset, round: table.round });
  for (const field of root.querySelectorAll("[name=version]")) restOn(field, root.dataset);
  const title = table.over ? "Result" : `Round ${table.round}`;
  root.querySelector("h1").textContent = title;
  root.querySelector("#undo").disabled = !standing().some(scoring);
  root.querySelector("#undo").toggleAttribute("data-has-taps", standing().some(scoring));
  root.querySelectorAll("main")[seat === null ? 0 : 1].remove();
  const url = seat === null ? drawStandings(root, table) : drawHand(root, table, seat);
  showLocal(document.title.replace(/^[^·]*/, `${title} `), root, url, how, () => seat === null || draw(ids(table.hands[seat] ?? ""), reading()));
}

// What an Undo of a saved move, or a Redo, would do is not known here, so the phone cannot go on from one.
function goLocal(chosen) {
  const unknown = queued().find((tap, at) => takesBack(tap) && (!at || tap.fields.do === "redo"));
  if (unknown) hold(unknown, {});
  const typed = byId("hand")?.value;
  present(chosen, rename);
  if (!typed || !byId("hand")) return;
  byId("hand").value = typed;
  byId("hand").closest("details").open = true;
}

// A correction to an earlier round is left on the screen.
function takeOver() {
  const save = byId("save");
  if (!blank || local()) return;
  if (queued().some(scoring)) goLocal();
  else if (save && roundOf(save.action) === Number(page().dataset.round)) goLocal(Number(save.dataset.seat));
}

// Cards picked under the wrong name go along to the right one.
function open(url, how) {
  const query = new URL(url).searchParams;
  const [save, picked] = [byId("save"), byId("save") ? cards() : []];
  const seat = query.has("player") ? Number(query.get("player")) : query.has("view") ? null : undefined;
  const carried = how === follow && seat !== null && save && !save.dataset.saved && !withQueue().hands[seat];
  if (carried) store(keyOf(save), null);
  present(seat, how);
  if (carried && picked.length) pickAll(picked);
  scrollTo(0, 0);
}

alsoForesee((root) => {
  if (root !== page() || !local()) return false;
  present();
  scrollTo(0, 0);
  return true;
});

document.addEventListener("stalled", () => queued().some(scoring) && takeOver());
document.addEventListener("connection", () => gone() && takeOver());
document.addEventListener("answered", ({ detail: { answer } }) => (told = tableOn(answer.root) ?? told));

document.addEventListener("retraced", ({ detail }) => open(detail, rename));

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-pad]")) return goLocal();
  const link = local() && event.target.closest("#page a");
  if (!link) return;
  event.preventDefault();
  open(link.href, follow);
}, true);

// A tap that has not been sent is simply taken off the queue. The first may have landed, and gets a real Undo.
document.addEventListener("submit", (event) => {
  if (!local() || event.target.id !== "history" || event.defaultPrevented || queued().length < 2) return;
  event.preventDefault();
  event.stopPropagation();
  discard(queued().slice(-1));
  present();
  flush();
}, true);
