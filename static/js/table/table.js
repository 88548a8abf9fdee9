// A table. This module joins its sender, poller, navigator and connection to the screen.

import "../support/capable.js";
import "../support/copying.js";
import { resting, stayAwake } from "../support/awake.js";
import { keyOf, store } from "../support/drafts.js";
import { tell } from "../support/notices.js";
import { local } from "../support/storage.js";
import { DOUBLE_TAP_MS, shieldRepeats } from "../support/touch.js";
import { showOptimistically } from "./ahead.js";
import { listConflicts } from "./conflicts.js";
import { handTo } from "./controls.js";
import { handOver, resumePad, unsavedAt } from "./handover.js";
import { Navigator } from "./navigator.js";
import { Outbox, runs, takesBack } from "./outbox.js";
import { Poller } from "./poller.js";
import { announcing, anyFormInUse, page, restOn, show, update, version } from "./screen.js";
import { Sender } from "./sender.js";
import { clock, connection, gone, load, outdated, post } from "./server.js";
import { restrain, settle, showStatus } from "./status.js";
import { conclude, current, rename } from "./trail.js";

const POLL_MS = 1000;
const UNSTORED = "This phone's storage is full or blocked. Leave this page open until your taps are saved.";

// A form's tag says nothing of a rematch, and nor does its poll.
const tagShown = () => page().dataset.tag ?? page().dataset.etag;

const { base } = page().dataset;
const outbox = new Outbox(local, base);
const sender = new Sender({ outbox, post, clock, onAccepted, onRefused });
const links = new Navigator({ load, clock, sent: () => sender.finished, onArrived: display });
const poller = new Poller({
  tag: tagShown(),
  ask: pulse,
  load: loadAgain,
  onNews: onPolled,
  onErased: () => location.reload(),
});
const refreshConflicts = listConflicts(outbox, base, flush);
// Aborted when the score pad takes the page over.
const atTable = new AbortController();

// The keys of the queued taps that the screen shows already.
const shown = new Set();
// The latest page of the game that the server sent, with its `sheet` for the score pad.
let latest = { version: version(), url: location.href, sheet: document.getElementById("sheet")?.textContent };
// Whether a form in use has kept "some" or "all" of another phone's news off the screen.
let withheld = "none";
// The table's own screen, as it was when a link led away from it.
let parked;
// The tap before this one, for when it is refused and "Record anyway" sends it from the notice.
let previous;
let warned = false;

const isShown = ({ key }) => shown.has(key);
const behind = () => !outbox.queued().every(isShown);
const isTable = (url) => new URL(url).pathname.replace(/\/$/, "") === base;
const canReturn = () => gone() && parked && version(parked.root) === latest.version;

// While the screen is behind, only the taps that add to a player's tally can be sure of what they mean.
function report() {
  if (atTable.signal.aborted) return;
  const queued = outbox.queued();
  if (outdated() && !queued.length) return (atTable.abort(), location.replace(links.visit?.url ?? latest.url));
  document.body.classList.toggle("waiting", behind());
  restrain(
    gone(),
    (control) =>
      control.closest(behind() ? "[data-repeat]" : "[data-offline]") ||
      (canReturn() && control.matches(".bar > a") && isTable(control.href)),
  );
  warnIfUnstored();
  // The latest comes first, as there may be no room for all.
  if (queued.length)
    showStatus(
      connection.state === "up"
        ? ""
        : `Not saved yet: ${runs(queued)
            .map(([text]) => text)
            .reverse()
            .join(" ")}`,
    );
  else if (resting()) showStatus("Resting. Tap anywhere to catch up.");
  else if (gone()) showStatus("No connection. Trying again…");
  else showStatus(withheld === "all" ? "Another phone has moved the game on. Tap here to see." : "", base);
}

// A tap that is answered at once was never at risk, so only one that waits is worth the warning.
function warnIfUnstored() {
  const atRisk = outbox.unstored && (connection.state !== "up" || outbox.conflicts().length > 0);
  if (atRisk && !warned) tell(UNSTORED);
  warned = atRisk;
}

function note({ root, url, sheet }) {
  latest = { version: root.dataset.version ? version(root) : latest.version, url, sheet: sheet ?? latest.sheet };
}

function project(root) {
  shown.clear();
  for (const tap of outbox.queued()) if (showOptimistically(root, tap)) shown.add(tap.key);
}

// `how` puts the address in the history. `refused` is the draft of a form that came back unrecorded.
function display(answer, how, { refused, sparing } = {}) {
  const left = { title: document.title, root: page(), url: latest.url };
  poller.cancel();
  note(answer);
  if (outdated()) return report();
  show(answer, answer.url, sparing);
  if (left.root.dataset.live && isTable(left.url) && !left.root.isConnected) parked = left;
  how(answer.url);
  [poller.tag, withheld] = [tagShown(), "none"];
  document.dispatchEvent(new CustomEvent("shown", { detail: { refused } }));
  report();
  refreshConflicts();
}

function flush() {
  poller.cancel();
  sender.flush();
  report();
}

function submit(form, fields, about) {
  const [repeats, typed] = ["repeat" in about, "draft" in about];
  const twice = outbox.queued().some((tap) => tap.fields.do === fields.do && Date.now() - tap.at < DOUBLE_TAP_MS);
  // Behind a tap that the screen does not show yet, any other button may be another player's by then.
  if (!repeats && (twice || behind())) return;
  // The page may take a second tap before it has a new key. A key names one tap.
  if (fields.do) fields.key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const move = "move" in about || (Boolean(fields.do) && !typed && !takesBack({ fields }));
  previous = (form.closest("#notice") && previous) || {
    told: about.told || "Your move",
    move,
    repeats,
    typed,
    seat: about.seat,
  };
  const tap = {
    ...previous,
    key: fields.key,
    url: form.action,
    fields,
    draft: keyOf(form),
    round: page().dataset.round,
    at: Date.now(),
  };
  outbox.add(tap);
  links.cancel();
  if (announcing(() => showOptimistically(page(), tap))) shown.add(tap.key);
  shieldRepeats();
  flush();
}

function onAccepted(tap, answer) {
  const expected = isShown(tap);
  store(tap.draft, null);
  // While another screen is being opened, this one stays, and its forms move on to the entry that it shows.
  if (links.visit) return (note({ ...answer, url: latest.url }), expected && restOn(answer), report());
  project(answer.root);
  const others = expected && version(answer.root) !== answer.number;
  if (others && anyFormInUse()) return onNews(answer);
  display(answer, conclude, { sparing: expected });
  if (others && !tap.repeats) settle();
}

// A refusal goes back to the screen that it came from only if nothing is lost by that. Any other tap becomes a conflict.
async function onRefused(tap, answer, late) {
  const watched = !late && !(tap.move && answer.status === 409);
  const form = !tap.move && !tap.seat && !takesBack(tap);
  links.cancel();
  if (outbox.queued().length === 1 && !tap.again && !outdated() && (watched || form)) {
    outbox.discard([tap]);
    return display(answer, rename, { refused: tap.draft });
  }
  const notice = answer.root.querySelector("[role=alert]");
  const { reason = notice?.textContent, objection } = notice?.dataset ?? {};
  // Until the table is back on the screen, the tap keeps its place and no other is taken.
  shown.clear();
  report();
  const table = tap.fields.do && !tap.typed && answer.root.dataset.version ? answer : ((await load(base)) ?? answer);
  if (atTable.signal.aborted) return;
  outbox.hold(tap, answer.status === 409 ? {} : { reason, objection: objection || undefined });
  store(tap.draft, null);
  table.root.querySelector("#notice")?.remove();
  project(table.root);
  display(table, conclude);
}

async function pulse(tag) {
  const answer = await connection.request(`${base}/${page().dataset.live ?? "pulse"}`, {
    headers: { "If-None-Match": `W/"${tag}"` },
    cache: "no-store",
  });
  return answer?.response.status;
}

// A form does not follow the game, so the table's own page is fetched instead, for the score pad to start from.
async function loadAgain() {
  const answer = await load(page().dataset.live ? current() : base);
  return answer?.root.dataset.version && answer;
}

function onPolled(answer) {
  if (page().dataset.live) return onNews(answer);
  poller.tag = answer.root.dataset.etag;
  note({ ...answer, url: latest.url });
  parked &&= answer;
}

function onNews(answer) {
  const isNew = answer.root.dataset.tag !== page().dataset.tag;
  poller.tag = answer.root.dataset.tag;
  note({ ...answer, url: latest.url });
  if (outdated()) return report();
  withheld = anyFormInUse() ? "some" : "none";
  if (update(answer)) document.dispatchEvent(new Event("updated"));
  else withheld = "all";
  if (isNew) stayAwake();
  if (isNew && withheld === "none") settle();
  report();
  refreshConflicts();
}

async function tick() {
  if (document.hidden || atTable.signal.aborted) return;
  // They may be those of a tab that has been closed.
  if (outbox.queued().length) return flush();
  if (withheld !== "none" && !anyFormInUse()) poller.tag = "";
  if (!resting() && !links.visit) await poller.poll();
  report();
}

function returnToTable() {
  const { visit } = links;
  if (!visit || !isTable(visit.url) || !canReturn()) return;
  links.cancel();
  parked.root.querySelector(".panel[open]")?.removeAttribute("open");
  project(parked.root);
  display(parked, visit.how);
}

function go(url, how) {
  poller.cancel();
  links.go(url.replace(/\/$/, ""), how);
  returnToTable();
}

function onConnection(before) {
  returnToTable();
  if (gone()) {
    // A link must not open by itself an hour later. Back has changed the address already, and so goes on.
    if (links.visit?.how !== rename) links.cancel();
    document.getElementById("announcer").textContent = page().querySelector("#stranded p")?.textContent ?? "";
  }
  report();
  if (gone() || before === "gone") refreshConflicts();
}

function goOnWithThePad() {
  atTable.abort();
  for (const part of [sender, poller, links]) part.cancel();
  document.body.classList.remove("waiting");
  showStatus("");
  handOver(base, JSON.parse(latest.sheet), outbox, isShown);
}

function onOtherTab() {
  outbox.reread();
  if (unsavedAt(base)) return goOnWithThePad();
  report();
  refreshConflicts();
}

if (!resumePad(base)) {
  const { signal } = atTable;
  connection.onChange = onConnection;
  handTo({
    go,
    submit,
    owns: (link) => link.pathname.startsWith(base) && !("leave" in link.dataset),
    takes: (form) => form.elements.version,
  });
  addEventListener("click", ({ target }) => target.closest("[data-pad]") && goOnWithThePad(), { signal });
  addEventListener("storage", onOtherTab, { signal });
  addEventListener("beforeunload", (event) => outbox.unstored && event.preventDefault(), { signal });
  for (const name of ["visibilitychange", "pageshow", "online"]) addEventListener(name, tick, { signal });
  setInterval(tick, POLL_MS);
  // On a later page, the first may have landed already.
  if (Number(outbox.queued()[0]?.fields.version) === version()) project(page());
  flush();
  refreshConflicts();
}
