// Small pieces that both games' pads draw, as templates/table/pieces.html does for a table.

import { initial, shortName } from "../support/names.js";
import { counted, listed } from "../support/places.js";
import { html, say } from "../support/writing.js";
import { last } from "./log.js";
import { games } from "./replay.js";
import { namesOf } from "./sheet.js";
import { crowned, lonePiece, pic, shape, SHAPES, summaryLine, winnersBouquet } from "./stencils.js";
import { begunAt, home } from "./store.js";

const DATE_ALONE = "2026-03-14".length;

// The address of the page that holds the pad: its own, or a table's.
export const pad = { path: location.pathname };

export const address = ({ id }, query = {}) => `${pad.path}?${new URLSearchParams({ sheet: id, ...query })}`;

export const tableOf = ({ from }) => `${home}games/${from.id}`;

export const piece = ({ players }, seat) => shape(SHAPES[seat], initial(players[seat].name));
export const pawn = (sheet, seat) => lonePiece(sheet.players[seat].colour, piece(sheet, seat));
export const short = (sheet, seat) => shortName(namesOf(sheet), seat);
export const told = (sheet, sentence) => say(sentence, namesOf(sheet));
export const absence = ({ left }, seat) => Boolean(left[seat]) && html`<small class="absence">${left[seat]}</small>`;

// As `played` in companion/formats/dates.py: a time is shown as written, unless Z says that its zone is not known.
function momentOf({ id, created = "" }) {
  const [, day, time = "12:00"] = created.match(/^(\d{4}-\d\d-\d\d)(?:.(\d\d:\d\d))?/) ?? [];
  if (!day) return new Date(begunAt({ id }));
  return new Date(`${day}T${time}${created.endsWith("Z") ? "Z" : ""}`);
}

export function dated(sheet, withTime = false) {
  const moment = momentOf(sheet);
  const day = moment.toLocaleDateString("en-GB", { day: "numeric", month: "long", year: "numeric" });
  return withTime && sheet.created?.length !== DATE_ALONE ? `${day}, ${moment.toTimeString().slice(0, 5)}` : day;
}

export const pictureTitle = (sheet) => `${sheet.title}, ${dated(sheet)}`;

export function winner(sheet, { totals, verdict }, flowers = winnersBouquet()) {
  return crowned(totals.join(" "), flowers, told(sheet, verdict), counted(Math.max(...totals), "point"));
}

export function lastMove(sheet) {
  const [lead, sentence] = sheet.undid ? ["Undone:", sheet.undid.told] : ["Last:", sheet.told];
  const starts = `${sheet.players[last(sheet.rounds).first].name} starts.`;
  const line = sentence ? html`<span class="quiet">${lead}</span> ${told(sheet, sentence)}` : told(sheet, starts);
  return html`<p class="latest" id="latest"><span data-announce>${line}</span></p>`;
}

export const afterwards = (sheet) => html`
  <div class="actions">
    <button type="button" data-share="${pictureTitle(sheet)}">Share</button>
    <a class="button" href="${address(sheet, { view: "print" })}">Print</a>
    <form method="post"><button class="main" name="do" value="rematch">Rematch</button></form>
  </div>`;

// A line for a list of games.
export function summary(sheet) {
  if (sheet.unreadable) {
    const status = html`<span class="error">It cannot be read, and is set aside</span>`;
    return summaryLine(
      pic("f-plain"),
      games[sheet.id.split("-")[0]]?.title ?? "A game",
      "",
      status,
      begunAt(sheet) > 0 && dated(sheet, true),
    );
  }
  const game = games[sheet.game];
  const { seats, totals, verdict, undecided } = game.standings(sheet);
  const unfinished = sheet.ending ? "Waiting for the final count" : `Round ${sheet.rounds.length}`;
  const status = verdict ? `${verdict} with ${Math.max(...totals)}` : undecided || unfinished;
  const names = seats.map((seat) => sheet.players[seat].name);
  return summaryLine(
    pic(game.emblem),
    sheet.title,
    told(sheet, listed(names)),
    html`<span>${told(sheet, status)}</span>${sheet.from && html` <span class="error">Not saved to its table</span>`}`,
    dated(sheet, true),
  );
}
