// The pad's screens with a form about its players: a new sheet's set-up, Change set-up and Who is playing.

import { last } from "./log.js";
import { setupValues } from "./players.js";
import { seatsScreen } from "./seats.js";
import { namesOf } from "./sheet.js";
import { find, ids } from "./store.js";
import { formView, gameView } from "./view.js";

const REMEMBERED_GAMES = 30;

export const blankSheet = () => JSON.parse(document.getElementById("blank-sheet").textContent);

const recentSheets = () =>
  ids()
    .slice(0, REMEMBERED_GAMES)
    .map(find)
    .filter(({ unreadable }) => !unreadable);

const knownNames = (sheets = recentSheets()) => [...new Set(sheets.flatMap(namesOf))].sort();

// As `NamesForm.screen` in companion/web/table/setup_forms.py. A game that was only counted has nothing but names.
function setupScreen({ game, mode, players, first, rulings }, more = {}) {
  return {
    template: mode === "score" ? "table/shared/names.html" : `${game}/shared/setup.html`,
    fields: formView({ ...setupValues({ players, first, rulings }), ...more }),
    seats: players.length,
    starters: players.length,
    used: [...players.keys()].filter((seat) => seat < 2 || players[seat].name),
    left_out: [],
  };
}

// Returns a new sheet's page, which offers the last game's players. What is typed is kept until another game begins.
export function newSheetPage() {
  const { setup, rulebook } = blankSheet();
  const sheets = recentSheets();
  const known = sheets[0]?.order.slice(0, rulebook.most).map((seat) => sheets[0].players[seat]) ?? [];
  const colours = [...new Set([...known.map(({ colour }) => colour), ...rulebook.colours])];
  const players = colours.slice(0, rulebook.most).map((colour, seat) => ({ name: known[seat]?.name, colour }));
  const screen = {
    ...setupScreen({ ...setup, players }),
    title: rulebook.title,
    known_names: knownNames(sheets),
    draft_stamp: sheets[0]?.id ?? "first",
    draft_key: location.pathname,
  };
  return { template: "pad/setup.html", screen };
}

export function changeSetupPage(sheet) {
  const screen = {
    ...setupScreen(sheet, { played: sheet.date.slice(0, 10) }),
    starters: sheet.setup.players.length,
    left_out: [...sheet.players.keys()].filter((seat) => !sheet.order.includes(seat) && !sheet.moved.has(seat)),
    known_names: knownNames(),
  };
  return { template: "table/shared/correct_setup.html", view: gameView(sheet), screen };
}

export function seatsPage(sheet) {
  const spare = sheet.colours.find((colour) => !sheet.players.some((player) => player.colour === colour));
  const screen = {
    ...seatsScreen(sheet),
    fields: formView({ name_0: "", likes_0: null, colour_0: spare, after: last(sheet.order) }),
    known_names: knownNames().filter((name) => !namesOf(sheet).includes(name)),
  };
  return { template: "table/shared/seats.html", view: gameView(sheet), screen };
}
