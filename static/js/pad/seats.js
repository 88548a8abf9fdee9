// Who is playing on a sheet: leaving, coming back, joining and changing seats, as in companion/web/table/seats.py.

import { cleanName, personKey } from "../support/names.js";
import { last } from "./log.js";
import { FEWEST, playersIn, sharedPawns } from "./players.js";
import { askUnlessForced, FieldError, Refusal } from "./refusal.js";
import { absenceOf, games, nextStarter } from "./replay.js";
import { namesOf } from "./sheet.js";

const MOST_SEATS = 12;

const tableIsFull = ({ title, most }) => `${title} has room for ${most} players, so someone must leave first.`;

// Says why nobody can join. It is empty if someone can.
function noRoom(sheet) {
  if (sheet.order.length === sheet.most) return tableIsFull(sheet);
  return sheet.players.length === MOST_SEATS ? `A game takes up to ${MOST_SEATS} players in all.` : "";
}

export function seatsScreen(sheet) {
  const away = [...sheet.players.keys()].filter((seat) => !sheet.order.includes(seat));
  return {
    game: sheet.game,
    fewest: FEWEST,
    most: sheet.most,
    away: away.map((seat) => [seat, absenceOf(sheet, seat)]),
    neighbours: sheet.order.map((seat) => [seat, sheet.players[seat].name]),
    no_room: noRoom(sheet),
  };
}

// Seats a player after the first of these neighbours who is at the table, or else first.
function seatedAfter(order, neighbours, seat) {
  const at = order.indexOf(neighbours.find((neighbour) => order.includes(neighbour))) + 1;
  return [...order.slice(0, at), seat, ...order.slice(at)];
}

// Seats a returning player after the nearest player who sat before them when they left.
export function backInPlace({ steps, order }, seat) {
  const old = last(steps.filter(({ before }) => before.order.includes(seat)))?.before.order ?? [];
  return { type: "seats", order: seatedAfter(order, old.slice(0, old.indexOf(seat)).reverse(), seat) };
}

function joining(sheet, fields) {
  if (noRoom(sheet)) throw new Refusal(noRoom(sheet));
  const name = cleanName(fields.name_0);
  if (!name) throw new FieldError("name_0", "Enter the new player's name.");
  const taken = namesOf(sheet).map(personKey).indexOf(personKey(name));
  if (taken >= 0) {
    const remedy = sheet.order.includes(taken)
      ? "Add an initial to tell them apart."
      : "To bring them back, tap Returns.";
    throw new FieldError("name_0", `${sheet.players[taken].name} already has a seat in this game. ${remedy}`);
  }
  const [player] = playersIn(sheet, fields, [0]);
  const alike = sheet.order.map((seat) => sheet.players[seat]).filter(({ colour }) => colour === player.colour);
  askUnlessForced(fields, sharedPawns([...alike, player]));
  return {
    type: "seats",
    order: seatedAfter(sheet.order, [Number(fields.after)], sheet.players.length),
    new: [player],
  };
}

// Returns the change that the tap asks for, or null if it no longer fits the seats.
function changeFor(sheet, fields) {
  const [what, whom] = fields.do.split(":");
  const [seat, order] = [Number(whom), [...sheet.order]];
  const at = order.indexOf(seat);
  if (what === "newcomer") return joining(sheet, fields);
  if (what === "return" && seat in sheet.leftIn) {
    if (order.length === sheet.most) throw new Refusal(tableIsFull(sheet));
    return backInPlace(sheet, seat);
  }
  if (what === "leave" && at >= 0) {
    if (order.length === FEWEST) {
      throw new Refusal(`A game needs at least ${FEWEST} players. Let someone join first, or finish the game.`);
    }
    order.splice(at, 1);
  } else if (what === "up" && at > 0) order.splice(at - 1, 2, seat, order[at - 1]);
  else return null;
  return { type: "seats", order };
}

// Returns the entries for a tap on Who is playing. Whoever comes is in the round in play, so if that round is complete,
// this asks whether to start the next one first.
export function seatsEntries(sheet, fields) {
  const change = !sheet.ending && changeFor(sheet, fields);
  const complete = change?.order?.length > sheet.order.length && games[sheet.game].roundComplete?.(sheet);
  if (complete && fields.instead) {
    const [first, otherwise] = [change.order, sheet.order].map((order) => nextStarter(last(sheet.rounds), order));
    return [{ type: "end-round" }, first === otherwise ? change : { ...change, first }];
  }
  if (complete && !fields.force) {
    const question = `${complete} Whoever comes now would be part of it too.`;
    throw new Refusal(question, `Play round ${sheet.round}`, `Start round ${sheet.round + 1} first`);
  }
  return change;
}
