// The final count at /fleur. Its address holds what was entered, and only keeping the game makes a request.

import "../support/capable.js";
import "../support/awake.js";
import { showQuestions, showResult } from "./outcome.js";
import { ask, askAboutTies, countOn, fieldsOf, fill } from "./questions.js";

const byId = (id) => document.getElementById(id);
const form = () => byId("count");
const figures = () => fieldsOf(form()).filter(({ type, value }) => type !== "text" && value);
const asked = () => Object.fromEntries(new URLSearchParams(location.search));

// With no query at all, the server would offer the last game's names.
const pairsOf = (fields) => fields.filter(({ value }, at) => value || !at).map(({ name, value }) => [name, value]);

function link() {
  byId("clear").search = new URLSearchParams(pairsOf(fieldsOf(form()).filter(({ type }) => type === "text")));
  byId("rules").search = new URLSearchParams({ back: location.pathname + location.search });
}

function remember(how = "replaceState", state = history.state) {
  const query = new URLSearchParams(pairsOf(fieldsOf(form())));
  if (byId("outcome").hidden && figures().length) query.set("show", "count");
  try {
    history[how](state, "", `?${query}`);
  } catch {
    // Safari limits how often the address may change; the next tap sets it.
  }
  link();
}

// It reads the address as web/fleur/final_count.py does.
function recall(fields) {
  const { show, ...values } = asked();
  fill(form(), values, fields);
  if (!byId("outcome").hidden) showQuestions(form());
  link();
  if (show === "count" || !countOn(form()).players.some(({ played }) => played)) return;
  const waits = show === "ask" ? ask(form()) : !form().reportValidity() || (!countOn(form()).verdict && askAboutTies(form()));
  if (!waits) showResult(form());
}

// The result and Clear each add to the history, so that Back brings the figures back.
document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-ask], [data-sure], [data-recount], #clear");
  if (!control || event.defaultPrevented) return;
  event.preventDefault();
  if (control.matches("[data-ask], [data-sure]")) {
    if (!form().reportValidity() || askAboutTies(form())) return;
    showResult(form());
    remember("pushState", { secondStep: true });
  } else if (control.id === "clear") {
    if (!figures().length) return;
    fill(form(), {}, figures());
    showQuestions(form());
    remember("pushState", null);
  } else if (history.state?.secondStep) history.back();
  else {
    showQuestions(form());
    remember();
  }
});

document.addEventListener("input", () => remember());
document.addEventListener("shown", link);
addEventListener("popstate", () => recall());

// A copy that was made for use without the server knows nothing of the address. What has been typed already stays.
const typed = fieldsOf(form()).filter(({ value, defaultValue }) => value !== defaultValue);
if ("shell" in byId("page").dataset) recall(fieldsOf(form()).filter((field) => !typed.includes(field)));
if (typed.length || !form().querySelector(".error, :invalid")) remember();
