// The score pad's own page. Its address holds what was entered, and no tap makes a request.

import "../support/capable.js";
import "../support/awake.js";
import { draw, fill, padFields, padForm } from "./pad.js";

const byId = (id) => document.getElementById(id);

// With no query at all, the server would offer the last game's names.
const queryOf = (fields) => `?${new URLSearchParams(fields.filter(({ value }, at) => value || !at).map(({ name, value }) => [name, value]))}`;

function link() {
  byId("clear").search = queryOf(padFields().filter(({ type }) => type === "text"));
  byId("rules").search = new URLSearchParams({ back: location.pathname + location.search });
}

function remember(how = "replaceState") {
  try {
    history[how](null, "", queryOf(padFields()));
  } catch {
    // Safari limits how often the address may change; the next tap sets it.
  }
  link();
}

function recall() {
  fill(Object.fromEntries(new URLSearchParams(location.search)));
  link();
}

document.addEventListener("input", () => remember());
document.addEventListener("shown", () => (draw(), link()));
addEventListener("popstate", recall);

// It adds to the history, so that Back brings the figures back.
document.addEventListener("click", (event) => {
  if (!event.target.closest("#clear")) return;
  event.preventDefault();
  const figures = padFields().filter(({ type, value }) => type !== "text" && value);
  if (!figures.length) return;
  for (const field of figures) field.value = "";
  draw();
  remember("pushState");
  scrollTo(0, 0);
});

// A copy that was made for use without the server knows nothing of the address.
if ("shell" in byId("page").dataset) recall();
else if (!padForm().querySelector(".error")) {
  draw();
  remember();
}
