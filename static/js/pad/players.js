// Reads the set-up's form, for a new sheet and for correcting one, as companion/web/table/setup_forms.py and
// setup_changes.py do.

import { cleanName, nameProblem, personKey } from "../support/names.js";
import { listed } from "../support/words.js";
import { canonical } from "./log.js";
import { askUnlessForced, FieldError } from "./refusal.js";
import { games } from "./replay.js";
import { localTime, namesOf, newSheet } from "./sheet.js";

export const FEWEST = 2;
const FIRST_YEAR = 1971;
const TOO_FEW = `Enter a name: this game needs at least ${FEWEST} players.`;

const nameAt = (fields, seat) => cleanName(fields[`name_${seat}`] ?? "");
const dayOf = (time) => time.slice(0, 10);

// Returns the players in these seats of the form. `setup` says which game it is, and so what else a seat is asked.
export function playersIn(setup, fields, seats) {
  const names = seats.map((seat) => nameAt(fields, seat));
  names.forEach((name, at) => {
    const problem = name ? nameProblem(name, names.slice(0, at)) : "Enter this player's name.";
    if (problem) throw new FieldError(`name_${seats[at]}`, problem);
  });
  return seats.map((seat, at) => ({ name: names[at], ...games[setup.game].playerFrom?.(setup, fields, seat) }));
}

// Returns a question for each colour that two players have. A table may really have two such pawns.
export function sharedPawns(players) {
  const colours = [...new Set(players.map(({ colour }) => colour).filter(Boolean))];
  return colours.flatMap((colour) => {
    const names = players.filter((player) => player.colour === colour).map(({ name }) => name);
    return names.length > 1 ? [`${listed(names)} have pawns of the same colour, ${colour}. Is that right?`] : [];
  });
}

// Returns the form's date, or nothing if it is blank or the same day as `stored`. Any question is added to `questions`.
export function dayIn(fields, stored, questions) {
  const day = fields.played;
  if (!day || day === dayOf(stored)) return undefined;
  if (!/^[12]\d{3}-/.test(day) || day < String(FIRST_YEAR)) {
    throw new FieldError("played", `Enter a date from ${FIRST_YEAR} up to today, or leave it blank.`);
  }
  // A table refuses such a date. The pad only asks, since it may be the phone's clock that is wrong.
  if (day > dayOf(localTime())) questions.push("By this phone's clock, that date is still to come. Is it right?");
  return day;
}

const rulingsIn = (fields, rulings) =>
  Object.fromEntries(Object.entries(rulings).map(([name, choice]) => [name, fields[name] ?? choice]));

// Returns a new sheet, from a `blank` one and its form.
export function started(blank, fields) {
  const seats = [...Array(blank.rulebook.most).keys()];
  const taken = seats.filter((seat) => nameAt(fields, seat));
  if (taken.length < FEWEST) throw new FieldError(`name_${seats.find((seat) => !taken.includes(seat))}`, TOO_FEW);
  const players = playersIn(blank.setup, fields, taken);
  const first = taken.indexOf(Number(fields.first));
  if (first < 0) throw new FieldError(`name_${fields.first}`, "The player marked to start has no name.");
  askUnlessForced(fields, sharedPawns(players));
  return newSheet(
    { ...blank, setup: { ...blank.setup, rulings: rulingsIn(fields, blank.setup.rulings) } },
    players,
    first,
  );
}

// Moves stay with a seat, so this asks about each seat that is given another's name.
function movedNames(sheet, players) {
  const before = namesOf(sheet);
  const questions = players.flatMap(({ name }, seat) => {
    const was = before.map(personKey).indexOf(personKey(name));
    return was < 0 || was === seat ? [] : [`${name} would get ${before[seat]}'s pawn and points.`];
  });
  const hint = "If they only changed seats, use Who is playing, under Fix something.";
  return questions.length && sheet.steps.length ? [...questions, hint] : [];
}

// Returns the change of seats that takes out the players whose names were cleared.
function withoutCleared(sheet, cleared, hasOtherChanges) {
  const order = sheet.order.filter((seat) => !cleared.includes(seat));
  const played = cleared.find((seat) => sheet.moved.has(seat));
  if (played !== undefined) {
    const kept = `${sheet.players[played].name} has played, and so keeps a name.`;
    throw new FieldError(`name_${played}`, `${kept} To let them leave, use Who is playing.`);
  }
  const field = `name_${cleared[0]}`;
  if (order.length < FEWEST) throw new FieldError(field, TOO_FEW);
  if (hasOtherChanges) throw new FieldError(field, "Take a player out first, and then make the other changes.");
  return order.length < sheet.order.length && { type: "seats", order };
}

// Returns the entry that corrects the set-up, if anything differs. A table's sheet has its set-up corrected there.
export function setupEntry(sheet, fields) {
  if (sheet.from) return null;
  const seats = [...sheet.players.keys()];
  const cleared = seats.filter((seat) => !nameAt(fields, seat));
  const kept = Object.fromEntries(cleared.map((seat) => [`name_${seat}`, sheet.players[seat].name]));
  const read = playersIn(sheet, { ...fields, ...kept }, seats);
  const players = read.map((player, seat) => ({ ...sheet.players[seat], ...player }));

  const atTable = (everyone) => sharedPawns(sheet.order.map((seat) => everyone[seat]));
  const isRecoloured = players.some(({ colour }, seat) => colour !== sheet.players[seat].colour);
  const questions = [...movedNames(sheet, players), ...(isRecoloured ? atTable(players) : [])];
  const values = { players, first: Number(fields.first ?? sheet.first), rulings: rulingsIn(fields, sheet.rulings) };
  const changes = Object.entries(values).filter(([name, value]) => canonical(value) !== canonical(sheet[name]));
  const created = dayIn(fields, sheet.date, questions);
  if (created) changes.push(["created", created]);

  if (cleared.length) return withoutCleared(sheet, cleared, changes.length > 0);
  askUnlessForced(fields, questions);
  return changes.length > 0 && { type: "setup", ...Object.fromEntries(changes) };
}

// Returns the values that the set-up's form shows for these players and choices.
export function setupValues({ players, first, rulings }) {
  const fieldsOf = ({ name = "", likes, colour }, seat) => [
    [`name_${seat}`, name],
    [`likes_${seat}`, likes],
    [`colour_${seat}`, colour],
  ];
  return { ...Object.fromEntries(players.flatMap(fieldsOf)), first, ...rulings };
}
