// A table's page. This module joins the sender, poller, navigator and connection to the screen.

import "../support/capable.js";
import "../support/copying.js";
import { isIdle, stayAwake } from "../support/awake.js";
import { draftKey, writeDraft } from "../support/drafts.js";
import { tell } from "../support/notices.js";
import { local } from "../support/storage.js";
import { DOUBLE_TAP_MS, shieldRepeats } from "../support/touch.js";
import { showOptimistically } from "./ahead.js";
import { listConflicts } from "./conflicts.js";
import { setController } from "./controls.js";
import { handOver, resumePad, unsavedAt } from "./handover.js";
import { Navigator } from "./navigator.js";
import { isUndoOrRedo, Outbox, groupBySentence } from "./outbox.js";
import { Poller } from "./poller.js";
import { advanceVersion, announcing, anyFormInUse, page, show, update, version } from "./screen.js";
import { Sender } from "./sender.js";
import { clock, connection, isGone, isOutdated, load, post } from "./server.js";
import { blockTapsBriefly, disableControls, showStatus } from "./status.js";
import { recordTap, currentUrl, replaceUrl } from "./history.js";

const POLL_MS = 1000;
const UNSTORED = "This phone's storage is full or blocked. Leave this page open until your taps are saved.";

// A live screen's tag also covers a rematch. A form has only the log's tag, and polls with that.
const tagShown = () => page().dataset.tag ?? page().dataset.etag;

const { base } = page().dataset;
const outbox = new Outbox(local, base);
const sender = new Sender({ outbox, post, clock, onAccepted, onRefused });
const links = new Navigator({ load, clock, sent: () => sender.finished, onArrived: display });
const poller = new Poller({
  tag: tagShown(),
  ask: pollStatus,
  load: loadAgain,
  onNews: onPolled,
  onErased: () => location.reload(),
});
const refreshConflicts = listConflicts(outbox, base, flush);
// This is aborted when the score pad takes the page over, or the page is about to reload.
const atTable = new AbortController();

// The keys of the queued taps that the screen shows already.
const shownKeys = new Set();
// The latest page of the game that the server sent, with its `sheet` for the score pad.
let latest = { version: version(), url: location.href, sheet: document.getElementById("sheet")?.textContent };
// How much of another phone's update a form in use has kept off the screen: "none", "some" or "all".
let deferredUpdate = "none";
// The table's own screen as it was when a link led away from it. Back shows it if the server is gone.
let cachedTable;
// What is known about the last tap. If it is refused, "Record anyway" in the notice sends it with these details again.
let lastTapDetails;
let warnedOfStorage = false;

const isShown = ({ key }) => shownKeys.has(key);
// The screen is behind while a queued tap is not shown on it.
const isBehind = () => !outbox.queued().every(isShown);
const isTable = (url) => new URL(url).pathname.replace(/\/$/, "") === base;
const canShowCachedTable = () => isGone() && cachedTable && version(cachedTable.root) === latest.version;

function worksOffline(control) {
  // While the screen is behind, only a tap that adds to a player's tally is sure to mean what it says.
  if (control.closest(isBehind() ? "[data-repeat]" : "[data-offline]")) return true;
  return canShowCachedTable() && control.matches(".bar > a") && isTable(control.href);
}

function statusText(queued) {
  if (queued.length) {
    if (connection.state === "up") return "";
    // The latest tap comes first, as there may be no room for all.
    const sentences = groupBySentence(queued).map(([sentence]) => sentence);
    return `Not saved yet: ${sentences.reverse().join(" ")}`;
  }
  if (isIdle()) return "Resting. Tap anywhere to catch up.";
  return isGone() ? "No connection. Trying again…" : "";
}

// Brings the status line and the controls up to date. After an upgrade, it reloads the page once the queue is empty.
function refreshStatus() {
  if (atTable.signal.aborted) return;
  const queued = outbox.queued();
  if (isOutdated() && !queued.length) {
    atTable.abort();
    location.replace(links.visit?.url ?? latest.url);
    return;
  }
  document.body.classList.toggle("waiting", isBehind());
  disableControls(isGone(), worksOffline);
  warnIfUnstored();
  const text = statusText(queued);
  const offersUpdate = !text && !queued.length && deferredUpdate === "all";
  if (offersUpdate) showStatus("Another phone has moved the game on. Tap here to see.", base);
  else showStatus(text);
}

// A tap that is answered at once was never at risk, so only one that waits is worth the warning.
function warnIfUnstored() {
  const atRisk = outbox.unstored && (connection.state !== "up" || outbox.conflicts().length > 0);
  if (atRisk && !warnedOfStorage) tell(UNSTORED);
  warnedOfStorage = atRisk;
}

// Notes the latest page from the server. `url` is the address of the screen on show.
function rememberLatest({ root, sheet }, url = latest.url) {
  latest = { version: root.dataset.version ? version(root) : latest.version, url, sheet: sheet ?? latest.sheet };
}

// Shows the queued taps on a page from the server, which does not have them yet.
function applyQueuedTaps(root) {
  shownKeys.clear();
  for (const tap of outbox.queued()) {
    if (showOptimistically(root, tap)) shownKeys.add(tap.key);
  }
}

// Shows the answer to this phone's own tap or link. `updateHistory` is one of the functions in history.js.
// `refused` is the draft key of a form that came back unrecorded.
function display(answer, updateHistory, { refused, keepPanelOpen } = {}) {
  const before = { title: document.title, root: page(), url: latest.url };
  poller.cancel();
  rememberLatest(answer, answer.url);
  if (isOutdated()) return refreshStatus();
  show(answer, answer.url, keepPanelOpen);
  if (before.root.dataset.live && isTable(before.url) && !before.root.isConnected) cachedTable = before;
  updateHistory(answer.url);
  poller.tag = tagShown();
  deferredUpdate = "none";
  document.dispatchEvent(new CustomEvent("shown", { detail: { refused } }));
  refreshStatus();
  refreshConflicts();
}

function flush() {
  poller.cancel();
  sender.flush();
  refreshStatus();
}

// `about` holds the data attributes of the form and of its button.
function tapDetails(fields, about) {
  const typed = "draft" in about;
  const move = "move" in about || (Boolean(fields.do) && !typed && !isUndoOrRedo({ fields }));
  return { told: about.told || "Your move", move, repeats: "repeat" in about, typed, seat: about.seat };
}

function submit(form, fields, about) {
  const isDoubleTap = outbox.queued().some((tap) => tap.fields.do === fields.do && Date.now() - tap.at < DOUBLE_TAP_MS);
  // While the screen is behind, a button may belong to another player by the time that its tap arrives.
  if (!("repeat" in about) && (isDoubleTap || isBehind())) return;
  // Each tap needs its own key, and a second tap may come before the server has sent a new one.
  if (fields.do) fields.key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const isSentAgain = form.closest("#notice") && lastTapDetails;
  if (!isSentAgain) lastTapDetails = tapDetails(fields, about);
  const tap = {
    ...lastTapDetails,
    key: fields.key,
    url: form.action,
    fields,
    draft: draftKey(form),
    round: page().dataset.round,
    at: Date.now(),
  };
  outbox.add(tap);
  links.cancel();
  if (announcing(() => showOptimistically(page(), tap))) shownKeys.add(tap.key);
  shieldRepeats();
  flush();
}

function onAccepted(tap, answer) {
  const wasShown = isShown(tap);
  writeDraft(tap.draft, null);
  // While another screen is being opened, this one stays. Only its forms move on to the new version.
  if (links.visit) {
    rememberLatest(answer);
    if (wasShown) advanceVersion(answer);
    refreshStatus();
    return;
  }
  applyQueuedTaps(answer.root);
  const othersHaveMoved = wasShown && version(answer.root) !== answer.number;
  if (othersHaveMoved && anyFormInUse()) return showUpdate(answer);
  display(answer, recordTap, { keepPanelOpen: wasShown });
  if (othersHaveMoved && !tap.repeats) blockTapsBriefly();
}

// A refusal is shown on the screen that the tap came from only if nothing is lost by that.
function canShowRefusal(tap, answer, late) {
  if (outbox.queued().length !== 1 || tap.again || isOutdated()) return false;
  const isOvertakenMove = tap.move && answer.status === 409;
  const isPlainForm = !tap.move && !tap.seat && !isUndoOrRedo(tap);
  return isPlainForm || (!late && !isOvertakenMove);
}

// Returns why the server refused a tap. A tap that another phone overtook has no reason of its own.
function refusalIn(answer) {
  if (answer.status === 409) return {};
  const notice = answer.root.querySelector("[role=alert]");
  return { reason: notice?.dataset.reason ?? notice?.textContent, objection: notice?.dataset.objection || undefined };
}

// A refused tap goes back to its screen, or else becomes a conflict.
async function onRefused(tap, answer, late) {
  links.cancel();
  if (canShowRefusal(tap, answer, late)) {
    outbox.discard([tap]);
    display(answer, replaceUrl, { refused: tap.draft });
    return;
  }
  const refusal = refusalIn(answer);
  // Until the table is back on the screen, the tap stays in the queue and no other is taken.
  shownKeys.clear();
  refreshStatus();
  let table = answer;
  const answerIsTable = tap.fields.do && !tap.typed && answer.root.dataset.version;
  if (!answerIsTable) table = (await load(base)) ?? answer;
  if (atTable.signal.aborted) return;
  outbox.hold(tap, refusal);
  writeDraft(tap.draft, null);
  table.root.querySelector("#notice")?.remove();
  applyQueuedTaps(table.root);
  display(table, recordTap);
}

// Asks whether the game has changed since `tag`, and returns the answer's status.
async function pollStatus(tag) {
  const answer = await connection.request(`${base}/${page().dataset.live ?? "pulse"}`, {
    headers: { "If-None-Match": `W/"${tag}"` },
    cache: "no-store",
  });
  return answer?.response.status;
}

// A form does not follow the game, so the table's own page is fetched instead, for the score pad to start from.
async function loadAgain() {
  const answer = await load(page().dataset.live ? currentUrl() : base);
  return answer?.root.dataset.version && answer;
}

function onPolled(answer) {
  if (page().dataset.live) return showUpdate(answer);
  poller.tag = answer.root.dataset.etag;
  rememberLatest(answer);
  if (cachedTable) cachedTable = answer;
}

// Shows another phone's moves, as far as the forms in use allow.
function showUpdate(answer) {
  const isNew = answer.root.dataset.tag !== page().dataset.tag;
  poller.tag = answer.root.dataset.tag;
  rememberLatest(answer);
  if (isOutdated()) return refreshStatus();
  deferredUpdate = anyFormInUse() ? "some" : "none";
  if (update(answer)) document.dispatchEvent(new Event("updated"));
  else deferredUpdate = "all";
  if (isNew) stayAwake();
  if (isNew && deferredUpdate === "none") blockTapsBriefly();
  refreshStatus();
  refreshConflicts();
}

async function tick() {
  if (document.hidden || atTable.signal.aborted) return;
  // The queue may hold the taps of a tab that has been closed.
  if (outbox.queued().length) return flush();
  // With no tag, the next poll fetches the update that was deferred.
  if (deferredUpdate !== "none" && !anyFormInUse()) poller.tag = "";
  if (!isIdle() && !links.visit) await poller.poll();
  refreshStatus();
}

// If the server is gone, a visit to the table is answered from the cached screen.
function visitCachedTable() {
  const { visit } = links;
  if (!visit || !isTable(visit.url) || !canShowCachedTable()) return;
  links.cancel();
  cachedTable.root.querySelector(".panel[open]")?.removeAttribute("open");
  applyQueuedTaps(cachedTable.root);
  display(cachedTable, visit.updateHistory);
}

function go(url, updateHistory) {
  poller.cancel();
  links.go(url.replace(/\/$/, ""), updateHistory);
  visitCachedTable();
}

function onConnectionChange(stateBefore) {
  visitCachedTable();
  if (isGone()) {
    // A link must not open by itself an hour later. Back has changed the address already, so its visit goes on.
    if (links.visit?.updateHistory !== replaceUrl) links.cancel();
    document.getElementById("announcer").textContent = page().querySelector("#stranded p")?.textContent ?? "";
  }
  refreshStatus();
  if (isGone() || stateBefore === "gone") refreshConflicts();
}

function switchToPad() {
  atTable.abort();
  for (const part of [sender, poller, links]) part.cancel();
  document.body.classList.remove("waiting");
  showStatus("");
  handOver(base, JSON.parse(latest.sheet), outbox, isShown);
}

function onOtherTab() {
  outbox.reread();
  if (unsavedAt(base)) return switchToPad();
  refreshStatus();
  refreshConflicts();
}

function start() {
  const { signal } = atTable;
  connection.onChange = onConnectionChange;
  setController({
    go,
    submit,
    owns: (link) => link.pathname.startsWith(base) && !("leave" in link.dataset),
    takes: (form) => form.elements.version,
  });
  addEventListener("click", ({ target }) => target.closest("[data-pad]") && switchToPad(), { signal });
  addEventListener("storage", onOtherTab, { signal });
  addEventListener("beforeunload", (event) => outbox.unstored && event.preventDefault(), { signal });
  for (const name of ["visibilitychange", "pageshow", "online"]) addEventListener(name, tick, { signal });
  setInterval(tick, POLL_MS);
  // If this page is newer than the first queued tap, it may show that tap already.
  if (Number(outbox.queued()[0]?.fields.version) === version()) applyQueuedTaps(page());
  flush();
  refreshConflicts();
}

if (!resumePad(base)) start();
