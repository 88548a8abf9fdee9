// Keeps what is typed into a form[data-draft] through a reload, Back, a look at another screen, or a closed tab.
// A draft is restored with a note that it is not recorded. It is dropped once the form's stamp has changed.

import { local, session } from "./storage.js";
import { elements, html } from "./writing.js";

const KEPT = "Kept from what you entered earlier. It is not recorded yet.";
// A form that is never opened again would otherwise keep its draft for ever.
const LIFETIME_MS = 90 * 24 * 60 * 60 * 1000;

const readDraft = (key) => session.read(key) ?? local.read(key);

// Stores a draft, or removes it if `value` is empty. A game's drafts are kept with it, unless that storage is full or
// blocked. Those of any other form are kept for this tab.
export function writeDraft(key, value) {
  session.remove(key);
  if (!value) return local.remove(key);
  const isInAGame = document.getElementById("page").dataset.base;
  return (isInAGame && local.write(key, { ...value, at: Date.now() })) || session.write(key, value);
}

function dropDrafts(test) {
  for (const key of local.names()) if (key.startsWith("draft:") && test(key)) local.remove(key);
}

dropDrafts((key) => Date.now() - local.read(key)?.at > LIFETIME_MS);

// Drops the drafts of a game that has been erased. `base` is its address, or its sheet's id.
export const dropDraftsOf = (base) => dropDrafts((key) => key.includes(base));

export const draftKey = (form) => `draft:${form.dataset.draftOf ?? form.getAttribute("action")}#${form.id}`;
const forms = () => [...document.querySelectorAll("form[data-draft]")];
// A form's stamp names the state that it was drawn for. By default it is the tag of the game's log.
const stampOf = (form) => form.dataset.draft || document.getElementById("page").dataset.etag;
const typedNames = (form) => Object.keys(readDraft(draftKey(form))?.values ?? {});
export const hasDraft = () => forms().some((form) => typedNames(form).length);

// Adds the named fields to the form's draft. Only fields that were touched are kept, so that the rest follow the game.
export function saveFields(form, ...names) {
  const data = new FormData(form);
  const values = readDraft(draftKey(form))?.values ?? {};
  for (const name of [...Object.keys(values), ...names]) {
    if (form.elements[name]) values[name] = data.get(name);
  }
  if (Object.keys(values).length) writeDraft(draftKey(form), { stamp: stampOf(form), values });
}

function markIfChanged(field) {
  if (field.type === "number") field.classList.toggle("unsaved", field.value !== field.defaultValue);
}

function restore(form) {
  const draft = readDraft(draftKey(form));
  if (draft?.stamp !== stampOf(form)) return writeDraft(draftKey(form), null);
  const offered = new FormData(form);
  const changed = Object.entries(draft.values).filter(
    ([name, value]) => form.elements[name] && offered.get(name) !== value,
  );
  for (const [name, value] of changed) {
    const field = form.elements[name];
    if (field.type === "checkbox") field.checked = value !== null;
    else field.value = value;
    markIfChanged(field);
    const shown = field instanceof RadioNodeList ? [...field].find(({ checked }) => checked) : field;
    shown?.closest("details")?.setAttribute("open", "");
  }
  if (!changed.length) return;
  form.closest("[data-hold]")?.setAttribute("data-dirty", "");
  if (!("unmarked" in form.dataset)) form.prepend(keptNote(form));
  form.dispatchEvent(new Event("refilled", { bubbles: true }));
}

function keptNote(form) {
  const [note] = elements(
    html`<p class="banner offer kept"><span>${KEPT}</span><button type="button">Clear</button></p>`,
  );
  note.querySelector("button").addEventListener("click", () => {
    writeDraft(draftKey(form), null);
    form.reset();
    [...form.elements].forEach(markIfChanged);
    form.closest("[data-hold]")?.removeAttribute("data-dirty");
    note.remove();
    form.dispatchEvent(new Event("refilled", { bubbles: true }));
  });
  return note;
}

// A refused form comes back from the server as it was sent, so its draft is updated from the page.
function keepRefused(form) {
  saveFields(form);
  for (const name of typedNames(form)) {
    const field = form.elements[name];
    if (field?.type === "number") field.classList.add("unsaved");
  }
}

// Brings the forms of a new page and their drafts into step. `refusedKey` is the draft key of a refused form.
function syncDrafts(refusedKey) {
  for (const form of forms()) {
    if (form.dataset.typed) saveFields(form, form.dataset.typed);
    else if (draftKey(form) === refusedKey) keepRefused(form);
    else restore(form);
  }
}

document.addEventListener("input", ({ target }) => {
  if (!target.form?.matches("[data-draft]")) return;
  markIfChanged(target);
  saveFields(target.form, target.name);
});

document.addEventListener("shown", ({ detail }) => syncDrafts(detail?.refused));

// Another phone's move leaves a form that is in use as it is, but may bring a form that has a draft.
document.addEventListener("updated", () => {
  const untouched = forms().filter((form) => !form.closest("[data-dirty]"));
  untouched.forEach(restore);
});

// The page's other modules listen for what is restored, so this waits until they have run.
addEventListener("DOMContentLoaded", () => {
  // What was typed while the scripts were loading is newer than any draft, and no listener has seen it yet.
  const fields = [...document.querySelectorAll("form[data-draft] :is([type=text], [type=number])")];
  const early = fields.filter(({ value, defaultValue }) => value !== defaultValue).map((field) => [field, field.value]);
  syncDrafts();
  for (const [field, value] of early) {
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  document.dispatchEvent(new Event("ready"));
});
