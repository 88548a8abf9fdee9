// Runs Score a finished game, at /fleur. Its address holds what was entered, and only keeping the game makes a request.

import "../support/capable.js";
import "../support/awake.js";
import "../support/picture.js";
import "./entries.js";
import "./templates.js";
import { dayIn, playersIn } from "../pad/players.js";
import { FieldError } from "../pad/refusal.js";
import { localTime, newSheet } from "../pad/sheet.js";
import { erase, home, isUnstored, saveNew } from "../pad/store.js";
import { tapped } from "../pad/taps.js";
import { render } from "../support/jinja.js";
import { prefersReducedMotion } from "../support/motion.js";
import { showFieldError, tell } from "../support/notices.js";
import { fit } from "../support/paper.js";
import { session } from "../support/storage.js";
import { elements, writeMarkup } from "../support/writing.js";
import { leaveSecondStep } from "../table/starting.js";
import { ask, askAboutTies, countOn, fieldsOf, fill } from "./questions.js";
import { buildUp } from "./result.js";
import { standingsView } from "./view.js";

// With no server, a count that has not been kept is offered again when this tab next opens the page.
const DRAFT = `count:${location.pathname}`;

const byId = (id) => document.getElementById(id);
const blankSheet = () => JSON.parse(byId("blank-sheet").textContent);
const form = () => byId("count");
const figures = () => fieldsOf(form()).filter(({ type, value }) => type !== "text" && value);
const asked = () => Object.fromEntries(new URLSearchParams(location.search));

// With no query at all, the server would offer the last game's names.
const pairsOf = (fields) => fields.filter(({ value }, at) => value || !at).map(({ name, value }) => [name, value]);

const shell = "shell" in byId("page").dataset;
// A count's questions and its result have a place each in the history. Both are stamped with one `count`.
let countShown = history.state?.count;

function showStep(name) {
  for (const part of document.querySelectorAll("[data-view]")) part.hidden = part.dataset.view !== name;
  byId("notice")?.remove();
  scrollTo(0, 0);
}

function showQuestions() {
  showStep("count");
  byId("title").focus();
}

// Returns the count as a sheet with no rounds.
function sheetOf(players, created, seated = players.map(({ name }) => ({ name }))) {
  const figures = players.flatMap(({ fields }, seat) =>
    Object.entries(fields).map(([tally, { value }]) => [`${tally}_${seat}`, value]),
  );
  const sheet = newSheet({ ...blankSheet(), created }, seated);
  return tapped(sheet, { do: "count", force: "1", ...Object.fromEntries(figures) });
}

// The view has the day of play, which goes on the shared picture.
const resultView = () => standingsView(sheetOf(countOn(form()).players, form().elements.played?.value || undefined));

function showResult() {
  const { everyone, players } = countOn(form());
  const leftOut = everyone.filter((each) => each.named && !players.includes(each));
  const screen = { left_out: leftOut.map(({ name }) => name) };
  writeMarkup(byId("outcome"), render("fleur/shared/outcome.html", { view: resultView(), screen }));
  showStep("result");
  byId("winner").querySelector("h2").focus({ preventScroll: true });
}

// Returns the sheet to keep, or null once it has shown which name or date is refused.
function checkedSheet() {
  const { players } = countOn(form());
  const fields = Object.fromEntries(new FormData(form()));
  const questions = [];
  try {
    const seats = players.map(({ seat }) => seat);
    const seated = playersIn(blankSheet().setup, fields, seats);
    const day = dayIn(fields, localTime(), questions);
    if (questions.length) throw new FieldError("played", "Enter a date up to today, or leave it blank.");
    return sheetOf(players, day, seated);
  } catch (error) {
    if (!(error instanceof FieldError)) throw error;
    if (error.field !== "played") showQuestions();
    writeAddress();
    return showFieldError(form().elements[error.field], error.message);
  }
}

async function keepOnThisPhone(event) {
  event.preventDefault();
  const sheet = checkedSheet();
  if (!sheet) return;
  saveNew(sheet);
  if (isUnstored(sheet)) {
    erase(sheet.id);
    return tell("This browser will not store the game. Share or print its result instead.");
  }
  await leaveSecondStep();
  session.remove(DRAFT);
  location.replace(`${home}pad/fleur/?sheet=${sheet.id}`);
}

function updateLinks() {
  byId("clear").search = new URLSearchParams(pairsOf(fieldsOf(form()).filter(({ type }) => type === "text")));
  byId("rules").search = new URLSearchParams({ back: location.pathname + location.search });
}

function writeAddress(how = "replaceState", state = history.state) {
  const query = new URLSearchParams(pairsOf(fieldsOf(form())));
  if (byId("outcome").hidden && figures().length) query.set("show", "count");
  try {
    history[how](state, "", `?${query}`);
  } catch {
    // Safari limits how often the address may change; the next tap sets it.
  }
  countShown = state?.count;
  if (shell && figures().length) session.write(DRAFT, `?${query}`);
  else session.remove(DRAFT);
  updateLinks();
}

// Fills in the form from the address, as web/fleur/scorer.py does.
function readAddress(fields) {
  const { show, ...values } = asked();
  fill(form(), values, fields);
  if (!byId("outcome").hidden) showQuestions();
  updateLinks();
  // A figure that was typed while this script was loading is only the start of a count.
  const inAddress = ({ name, value }) => value && name in values;
  if (show === "count" || !countOn(form()).players.some(({ fields }) => Object.values(fields).some(inAddress))) return;
  const waits =
    show === "ask" ? ask(form()) : !form().reportValidity() || (!countOn(form()).verdict && askAboutTies(form()));
  if (!waits) showResult();
}

function goToResult() {
  const inPlace = history.state?.secondStep;
  const count = countShown ?? Date.now();
  if (!inPlace) writeAddress("replaceState", { count });
  showResult();
  if (!prefersReducedMotion()) buildUp(byId("winner"));
  writeAddress(inPlace ? "replaceState" : "pushState", { count, secondStep: true });
}

// Between one count's questions and its result the form stays as it is, since the address lacks what was entered later.
function onHistoryMove({ state }) {
  if (!countShown || state?.count !== countShown) {
    countShown = state?.count;
    return readAddress();
  }
  if (!state.secondStep) showQuestions();
  else if (!ask(form())) showResult();
  writeAddress();
}

// The result and Clear each add to the history, so that Back brings the figures back.
document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-ask], [data-sure], [data-recount], #clear");
  if (!control || event.defaultPrevented) return;
  event.preventDefault();
  if (control.matches("[data-ask], [data-sure]")) goToResult();
  else if (control.id === "clear") {
    if (!figures().length) return;
    fill(form(), {}, figures());
    showQuestions();
    writeAddress("pushState", null);
  } else if (history.state?.secondStep) history.back();
  else {
    showQuestions();
    writeAddress();
  }
});

document.addEventListener("input", ({ target }) => {
  if (target.name === "played") {
    const { title, date } = resultView();
    document.querySelector("[data-share]")?.setAttribute("data-share", `${title}, ${date}`);
  }
  writeAddress();
});
// A result is printed as a game's is, and not as the phone shows it.
addEventListener("beforeprint", () => {
  if (byId("outcome").hidden || document.querySelector(".paper")) return;
  const [paper] = elements(render("fleur/shared/print_count.html", { view: resultView() }));
  document.querySelector("main").append(paper);
  fit(paper);
  document.body.classList.add("with-paper");
});

addEventListener("afterprint", () => {
  document.querySelector(".paper")?.remove();
  document.body.classList.remove("with-paper");
});

document.addEventListener("shown", updateLinks);
addEventListener("popstate", onHistoryMove);

// The offline copy of this page was rendered with no address, so it is filled in here. What has been typed stays.
const typed = fieldsOf(form()).filter(({ value, defaultValue }) => value !== defaultValue);
if (shell) {
  if (!location.search) history.replaceState(null, "", session.read(DRAFT) ?? "");
  readAddress(fieldsOf(form()).filter((field) => !typed.includes(field)));
  form().addEventListener("submit", keepOnThisPhone);
}
if (typed.length || !form().querySelector(".error, :invalid")) writeAddress();
