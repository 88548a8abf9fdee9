// Beginning a sheet, from the set-up form that a table has.

import { cleanName, nameProblem } from "../support/names.js";
import { complain } from "../support/notices.js";
import { elements, html } from "../support/writing.js";
import { begun, namesOf } from "./sheet.js";
import { COLOURS } from "./stencils.js";
import { find, home, ids } from "./store.js";

const FEWEST = 2;
const REMEMBERED_GAMES = 30;

export const blankSheet = () => JSON.parse(document.getElementById("blank-sheet").textContent);

function offer(form, { players, order }) {
  const known = order.map((seat) => players[seat]).filter((_, at) => form.elements[`name_${at}`]);
  const colours = [...new Set([...known.map(({ colour }) => colour), ...COLOURS])];
  known.forEach(({ name }, at) => {
    const field = form.elements[`name_${at}`];
    field.defaultValue = name;
    field.closest("details")?.setAttribute("open", "");
  });
  form.querySelectorAll("select[name^=colour_]").forEach((field, at) => {
    for (const option of field.options) option.defaultSelected = option.value === colours[at];
  });
}

// It offers the last game's players. What is typed is kept until another game begins.
export function setUp() {
  const sheets = ids()
    .slice(0, REMEMBERED_GAMES)
    .map(find)
    .filter(({ unreadable }) => !unreadable);
  const names = [...new Set(sheets.flatMap(namesOf))].sort().map((name) => html`<option value="${name}">`);
  const [form] = elements(html`
    <form method="post" id="set-up" data-draft="${sheets[0]?.id ?? "first"}" data-draft-of="${location.pathname}" autocomplete="off">
      <datalist id="known-names" translate="no">${names}</datalist>
      ${[...document.getElementById("set-up-fields").content.children]}
      <div class="sticky"><button class="main" name="do" value="start">Start</button></div>
    </form>`);
  if (sheets[0]) offer(form, sheets[0]);
  return { name: "set-up", title: blankSheet().rulebook.title, back: home, tools: "", main: form };
}

// The names in these fields, or null once the first that will not do has been marked.
export function namesIn(fields) {
  const names = fields.map(({ value }) => cleanName(value));
  const problems = names.map((name, at) =>
    name ? nameProblem(name, names.slice(0, at)) : "Enter this player's name.",
  );
  const at = problems.findIndex(Boolean);
  return at < 0 ? names : complain(fields[at], problems[at]);
}

// Null if the form is refused, which it then shows.
export function started(form) {
  const [blank, field] = [blankSheet(), (name) => form.elements[name]];
  const seats = [...form.querySelectorAll("[name^=name_]")].map((_, seat) => seat);
  const taken = seats.filter((seat) => cleanName(field(`name_${seat}`).value));
  const empty = seats.find((seat) => !taken.includes(seat));
  if (taken.length < FEWEST)
    return complain(field(`name_${empty}`), `Enter a name: this game needs at least ${FEWEST} players.`);
  const names = namesIn(taken.map((seat) => field(`name_${seat}`)));
  if (!names) return null;
  const unchosen = taken.map((seat) => field(`likes_${seat}`)).find((likes) => likes && !likes.value);
  if (unchosen) return complain(unchosen[0], "Choose the symbol on this player's Character card.");
  const first = Number(field("first").value);
  if (!taken.includes(first)) return complain(field(`name_${first}`), "The player marked to start has no name.");
  const players = taken.map((seat, at) => ({
    name: names[at],
    likes: field(`likes_${seat}`)?.value,
    colour: field(`colour_${seat}`)?.value ?? COLOURS[at],
  }));
  const chosen = Object.keys(blank.setup.rulings)
    .filter((name) => field(name) instanceof RadioNodeList)
    .map((name) => [name, field(name).value]);
  const setup = { ...blank.setup, rulings: { ...blank.setup.rulings, ...Object.fromEntries(chosen) } };
  return begun({ ...blank, setup }, players, taken.indexOf(first));
}
