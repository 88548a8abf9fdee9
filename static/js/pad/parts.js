// Small pieces that both games' pads draw, as templates/table/pieces.html does for a table.

import { initial, shortName } from "../support/names.js";
import { counted, listed } from "../support/places.js";
import { html, say } from "../support/writing.js";
import { games, last, namesOf } from "./sheet.js";
import { crowned, lonePiece, pic, shape, SHAPES, summaryLine, winnersBouquet } from "./stencils.js";
import { begunAt } from "./store.js";

// The address of the page that holds the pad: its own, or a table's.
export const pad = { path: location.pathname };

export const address = ({ id }, query = {}) => `${pad.path}?${new URLSearchParams({ sheet: id, ...query })}`;

export const piece = ({ players }, seat) => shape(SHAPES[seat], initial(players[seat].name));
export const pawn = (sheet, seat) => lonePiece(sheet.players[seat].colour, piece(sheet, seat));
export const short = (sheet, seat) => shortName(namesOf(sheet), seat);
export const told = (sheet, sentence) => say(sentence, namesOf(sheet));
export const absence = ({ left }, seat) => Boolean(left[seat]) && html`<small class="absence">${left[seat]}</small>`;

export function dated(sheet, withTime = false) {
  const moment = new Date(sheet.created?.slice(0, 19) ?? begunAt(sheet));
  const day = moment.toLocaleDateString("en-GB", { day: "numeric", month: "long", year: "numeric" });
  return withTime ? `${day}, ${moment.toTimeString().slice(0, 5)}` : day;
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
