// Runs before a table's scripts, and notes what becomes of each tap and sheet. The notes outlast a reload.

const note = (name, pairs) =>
  sessionStorage.setItem(
    name,
    JSON.stringify({ ...JSON.parse(sessionStorage.getItem(name)), ...Object.fromEntries(pairs) }),
  );
const noteTaps = (name, taps) =>
  note(
    name,
    taps.map((tap) => [tap.key, tap]),
  );

// Each tap that enters the outbox, each that is queued with its undo, and the latest state of each sheet.
const store = Storage.prototype.setItem;
Storage.prototype.setItem = function (name, value) {
  if (name.startsWith("outbox:")) {
    const queued = JSON.parse(value).filter((tap) => !tap.held);
    noteTaps("made", queued);
    queued.forEach((tap, at) => at && tap.fields.do === "undo" && noteTaps("undone", [queued[at - 1], tap]));
  }
  if (name.startsWith("sheet:") && value) note("sheets", [[name, JSON.parse(value)]]);
  store.call(this, name, value);
};

window.outbox = () => JSON.parse(localStorage.getItem(`outbox:${location.pathname}`)) ?? [];
window.sheet = () =>
  JSON.parse(Object.entries(localStorage).find(([name, text]) => name.startsWith("sheet:") && text)?.[1] ?? null);

// A tap may also go unstored if it changes nothing, if its refusal comes back on its own screen, or if it is discarded.
const [plainFetch, refused] = [fetch, []];
// The addresses of the requests that are under way.
window.requests = [];
window.fetch = async (url, options) => {
  window.requests.push(url);
  try {
    const [response, key] = [await plainFetch(url, options), options?.body?.get?.("key")];
    if (key && !response.ok) refused.push({ key });
    else if (key && !response.headers.has("Entry-Number")) noteTaps("dropped", [{ key }]);
    // The text is read ahead, so that the page has acted on the answer by the time the request stops counting.
    const text = await response.text();
    return Object.assign(response, { text: async () => text, json: async () => JSON.parse(text) });
  } finally {
    window.requests.splice(window.requests.indexOf(url), 1);
  }
};

document.addEventListener("shown", () => {
  const told = refused.splice(0);
  if (document.getElementById("notice")) noteTaps("dropped", told);
});

addEventListener(
  "click",
  ({ target: { textContent: label } }) => {
    const held = window.outbox().filter((tap) => tap.held);
    const dropped = label === "Discard" ? held : held.filter((tap) => tap.fields.do === "undo");
    if (label === "Discard" || label.startsWith("Record them")) noteTaps("dropped", dropped);
  },
  true,
);
