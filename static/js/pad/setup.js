// Begins a sheet, from the set-up form that a table has.

import { cleanName, nameProblem } from "../support/names.js";
import { showFieldError } from "../support/notices.js";
import { html } from "../support/writing.js";
import { newSheet, namesOf } from "./sheet.js";
import { find, ids } from "./store.js";

const FEWEST = 2;
const REMEMBERED_GAMES = 30;

export const blankSheet = () => JSON.parse(document.getElementById("blank-sheet").textContent);

// Fills in the names and pawns of those who last sat at that sheet's table.
function offer(fields, { players, order }) {
  const nameFields = [...fields.querySelectorAll("[name^=name_]")];
  const known = order.slice(0, nameFields.length).map((seat) => players[seat]);
  known.forEach(({ name }, at) => {
    nameFields[at].defaultValue = name;
    nameFields[at].closest("details")?.setAttribute("open", "");
  });
  const colours = [...new Set([...known.map(({ colour }) => colour), ...blankSheet().rulebook.colours])];
  fields.querySelectorAll("select[name^=colour_]").forEach((field, at) => {
    for (const option of field.options) option.defaultSelected = option.value === colours[at];
  });
}

// Returns the set-up's page, which offers the last game's players. What is typed is kept until another game begins.
export function setUp() {
  const recent = ids().slice(0, REMEMBERED_GAMES).map(find);
  const sheets = recent.filter(({ unreadable }) => !unreadable);
  const fields = document.getElementById("set-up-fields").content.cloneNode(true);
  if (sheets[0]) offer(fields, sheets[0]);
  const screen = {
    title: blankSheet().rulebook.title,
    fields: html`${[...fields.children]}`,
    known_names: [...new Set(sheets.flatMap(namesOf))].sort(),
    draft_stamp: sheets[0]?.id ?? "first",
    draft_key: location.pathname,
  };
  return { template: "pad/setup.html", screen };
}

// Returns the names in these fields, or null once it has shown an error by the first that is not valid.
export function namesIn(fields) {
  const names = fields.map(({ value }) => cleanName(value));
  const problems = names.map((name, at) =>
    name ? nameProblem(name, names.slice(0, at)) : "Enter this player's name.",
  );
  const at = problems.findIndex(Boolean);
  return at < 0 ? names : showFieldError(fields[at], problems[at]);
}

// Returns the new sheet, or null once it has shown why the form is refused.
export function started(form) {
  const [blank, field] = [blankSheet(), (name) => form.elements[name]];
  const seats = [...form.querySelectorAll("[name^=name_]")].map((_, seat) => seat);
  const taken = seats.filter((seat) => cleanName(field(`name_${seat}`).value));
  const empty = seats.find((seat) => !taken.includes(seat));
  if (taken.length < FEWEST)
    return showFieldError(field(`name_${empty}`), `Enter a name: this game needs at least ${FEWEST} players.`);
  const names = namesIn(taken.map((seat) => field(`name_${seat}`)));
  if (!names) return null;
  const unchosen = taken.map((seat) => field(`likes_${seat}`)).find((likes) => likes && !likes.value);
  if (unchosen) return showFieldError(unchosen[0], "Choose the symbol on this player's Character card.");
  const first = Number(field("first").value);
  if (!taken.includes(first)) return showFieldError(field(`name_${first}`), "The player marked to start has no name.");
  const players = taken.map((seat, at) => ({
    name: names[at],
    likes: field(`likes_${seat}`)?.value,
    colour: field(`colour_${seat}`)?.value ?? blank.rulebook.colours[at],
  }));
  const chosen = Object.keys(blank.setup.rulings)
    .filter((name) => field(name) instanceof RadioNodeList)
    .map((name) => [name, field(name).value]);
  const setup = { ...blank.setup, rulings: { ...blank.setup.rulings, ...Object.fromEntries(chosen) } };
  return newSheet({ ...blank, setup }, players, taken.indexOf(first));
}
