// La Petite Fleur's screens on the score pad: quick tracking, the final count and the result, as a table has them.

import "../support/capable.js";
import { last } from "../pad/log.js";
import { offerSecondReleasesFigures } from "../pad/migration.js";
import { pads } from "../pad/pad.js";
import { address, afterwards, lastMove, pawn, short, told, winner } from "../pad/parts.js";
import { lastLinks } from "../pad/screens.js";
import { isUntouched } from "../pad/sheet.js";
import { pic } from "../pad/stencils.js";
import { listed } from "../support/places.js";
import { html } from "../support/writing.js";
import { friendshipTrack } from "./charts.js";
import { onScreen } from "./explanation.js";
import { gainOf, paper } from "./paper.js";
import "./questions.js";
import "./result.js";
import { onTen, recordedFriends, standings, stoppedEarly, track } from "./sheet.js";
import * as stencil from "./stencils.js";

function news(sheet, { rolled }) {
  const [round, ended] = [last(sheet.rounds), sheet.rounds.length - 1];
  const starter = sheet.players[round.first].name;
  const thrown =
    rolled === String(sheet.entries.length) &&
    html`<p class="die thrown" id="die-${rolled}" aria-hidden="true">${gainOf(last(round.moves))}</p>`;
  const opened =
    ended > 0 &&
    !round.moves.length &&
    !sheet.undid &&
    html`
    <p class="latest round-over" id="latest">
      <span data-announce>${told(sheet, `Round ${ended} is over. Refill both rows to ${stencil.FACE_UP_ROW}; ${starter} starts.`)}</span>
      <a class="tag" href="${address(sheet, { view: "print", round: ended })}" aria-label="Print round ${ended}">Print</a>
    </p>`;
  return html`
    <div class="news ${sheet.order.length < 4 && "roomy"}" id="news">
      ${onTen(sheet, track(sheet)) && html`<p class="banner" data-announce>This is the last round!</p>`}${thrown}${opened || lastMove(sheet)}
    </div>`;
}

function board(sheet, query) {
  const [friendship, number] = [track(sheet), sheet.rounds.length];
  const away = listed(Object.keys(sheet.left).map((seat) => sheet.players[seat].name));
  const row = (seat) => html`
    <div id="seat-${seat}">
      <span class="who">${pawn(sheet, seat)}<span class="player">${short(sheet, seat)}
        <span class="helpers">${seat === last(sheet.rounds).first && html`${pic("first")}<span class="unseen">First Player</span>`}</span></span></span>
      ${stencil.controls(seat, sheet.players[seat].name, friendship[seat])}
    </div>`;
  return {
    name: "fit panes fleur-table",
    title: `Round ${number}`,
    main: html`
      <div class="pane">
        ${friendshipTrack(sheet, sheet.order, friendship)}
        ${away && html`<p class="latest quiet"><span>Away: ${told(sheet, away)}</span></p>`}${news(sheet, query)}
      </div>
      <div class="pane">
        <form method="post" id="steps" class="quick card">${sheet.order.map(row)}</form>
        <form method="post" id="moves"><button class="main" name="do" value="end-round" data-told="The round ended.">End round ${number}</button></form>
      </div>`,
  };
}

function countRow(sheet, tally, seat, figure) {
  const [{ name, likes }, { names, units, most, likes: symbols }] = [sheet.players[seat], sheet.scoring];
  const [away, field] = [!sheet.order.includes(seat), `${tally}_${seat}`];
  const recorded = tally === "friends" ? recordedFriends(sheet)[seat] : undefined;
  const input = html`<input type="number" inputmode="numeric" min="0" max="${most}" enterkeyhint="next" name="${field}" value="${figure}"
    aria-label="${name}: ${names[tally]}" ${away && tally === "friendship" && html`data-held="${track(sheet)[seat]}"`}>`;
  return html`
    <div class="row" data-seat="${seat}" data-name="${name}" ${likes && html`data-likes="${symbols[likes]}"`} ${away && "data-away"}
      ${tally === "friends" && html`hidden data-recorded="${recorded}"`}>
      <span class="who">${pawn(sheet, seat)}<span class="player">${short(sheet, seat)}
        ${tally === "matching" && likes && html`<small>${pic(likes)} ${symbols[likes]}</small>`}${away && html`<small>${sheet.left[seat]}</small>`}
        ${recorded > 0 && html`<small>${recorded} in the log</small>`}
      </span></span>
      ${stencil.figure(field, name, units[tally], "type=button", input)}
    </div>`;
}

// What was counted by hand stays true through an Undo of the round's end, but not once the track has moved.
function count(sheet, query) {
  const [friendship, counted] = [track(sheet), sheet.count ?? sheet.undid?.count];
  // What a table had counted holds only until the pad is played on, or for someone who has left.
  const fromTable = (tally, seat) =>
    !sheet.undoable || isUntouched(sheet) || (seat in sheet.left && !sheet.count)
      ? sheet.from?.offered?.[`${tally}_${seat}`]
      : null;
  const figure = (tally, seat) =>
    fromTable(tally, seat) ??
    (counted?.[seat] ?? { friendship: sheet.mode === "score" ? "" : friendship[seat] })[tally];
  const question = ([tally, heading]) => {
    const seats = [...sheet.order, ...(["coins", "cards"].includes(tally) ? [] : Object.keys(sheet.left).map(Number))];
    const sure =
      tally === "friendship" &&
      html`<button name="do" value="count" data-told="The final count." data-sure hidden>Yes, that is right</button>`;
    const rows = seats.map((seat) => countRow(sheet, tally, seat, figure(tally, seat)));
    return stencil.question(tally, heading, stencil.HINTS[tally], tally === "friends" && "hidden", [rows, sure]);
  };
  const asked = query.view === "count" && (sheet.count || !sheet.ending);
  return {
    name: "final-count",
    title: "Final count",
    back: asked && address(sheet),
    main: html`
      <p data-announce>${sheet.ending && "The game is over. "}${sheet.count ? "Check these against the table." : "Now for the bonuses."}</p>
      <form method="post" id="count" autocomplete="off" data-numbers="${JSON.stringify(sheet.scoring)}"
        data-draft="${JSON.stringify([sheet.rounds.length, friendship, sheet.count])}" data-draft-of="${sheet.id}">
        ${Object.entries(stencil.HEADINGS).map(question)}
        <div class="sticky"><button class="main" name="do" value="count" data-told="The final count." data-ask>Who won?</button></div>
      </form>`,
  };
}

function result(sheet) {
  const standing = standings(sheet);
  const recount = html`<a href="${address(sheet, { view: "count" })}">Correct the count</a>`;
  const stopped = stoppedEarly(sheet) && html`<p class="quiet stopped">Stopped after round ${sheet.rounds.length}.</p>`;
  return {
    name: "result",
    title: "Result",
    main: [winner(sheet, standing), stopped, onScreen(sheet, standing, afterwards(sheet)), lastLinks(sheet, recount)],
  };
}

// The rulebook deals the Characters afresh. A game that was only counted never asked for them.
function characters(sheet) {
  const who = (seat) => html`<span class="who">${pawn(sheet, seat)}${short(sheet, seat)}</span>`;
  return {
    name: "characters",
    title: "Rematch",
    back: address(sheet),
    tools: "",
    main: html`
      <p>Deal the Characters again. What does each one like?</p>
      <form method="post" id="characters" data-draft="rematch" data-draft-of="${sheet.id}" autocomplete="off">
        ${sheet.order.map((seat) => stencil.liking(seat, who(seat)))}
        <div class="sticky"><button class="main" name="do" value="rematch" data-ready>Start</button></div>
      </form>`,
    drawn() {
      for (const seat of sheet.order)
        document.getElementById("characters").elements[`likes_${seat}`].value = sheet.players[seat].likes;
    },
  };
}

function screen(sheet, query) {
  if (query.view === "rematch" && sheet.count) return characters(sheet);
  if (query.view !== "count" && standings(sheet).verdict) return result(sheet);
  return query.view === "count" || sheet.ending || sheet.mode === "score" ? count(sheet, query) : board(sheet, query);
}

// A final count that was on the table's screen goes on where it was.
const typedFigures = () => [...document.querySelectorAll("form[data-numbers] [type=number]")];
const offered = () => Object.fromEntries(typedFigures().map(({ name, value }) => [name, value]));

// "Roll for me" is a tap on one of the die's own faces, chosen by chance.
document.addEventListener("click", (event) => {
  const roll = event.target.closest(".on-pad .roll");
  if (!roll) return;
  event.preventDefault();
  const faces = roll.previousElementSibling.children;
  const face = faces[crypto.getRandomValues(new Uint32Array(1))[0] % faces.length];
  const { base, revision } = document.getElementById("page").dataset;
  face.dataset.then = address({ id: base }, { rolled: Number(revision) + 1 });
  face.click();
});

for (const name of ["ready", "shown", "updated"]) document.addEventListener(name, offerSecondReleasesFigures);

pads.fleur = {
  screen,
  paper,
  offered,
  query: () => (typedFigures().length ? { view: "count" } : {}),
  menu: (sheet) => (sheet.ending ? [] : [[{ view: "count" }, "Stop and score"]]),
  asksAtRematch: (sheet) => sheet.mode !== "score",
};
