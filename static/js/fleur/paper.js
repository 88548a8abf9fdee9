// A sheet on paper, as templates/fleur/print_game.html and print_round.html print a table of quick tracking.

import { pawn, short, told, winner } from "../pad/parts.js";
import { startingAt } from "../pad/replay.js";
import { pic } from "../pad/stencils.js";
import { listed, ranked, signed } from "../support/places.js";
import { html, named } from "../support/writing.js";
import { friendshipTrack, race } from "./charts.js";
import { glance, lowerTies, placed, sources, tieForFirst } from "./explanation.js";
import { amount, standings, stoppedEarly, track, wasPlayed } from "./sheet.js";
import { undecided } from "./stencils.js";

export const gainOf = ({ add }) =>
  Object.entries(add).map(([tally, number]) => html`<span class="gain">+${number}${pic(tally)}</span>`);
const wordsOf = ({ add }) => Object.entries(add).map(([tally, number]) => `+${amount(tally, number)}`);
const gainsIn = (round, seat) => round.moves.filter(({ player, source }) => player === seat && source);
const present = (round, seat) => round.order.includes(seat) || gainsIn(round, seat).length > 0;
const figure = (number) =>
  html`<span>${pic("friendship")}<b>${number}</b><span class="unseen"> Friendship,</span></span>`;
const isClosed = (sheet, number) => number < sheet.rounds.length || Boolean(sheet.ending);
const stoppedNote = (sheet, number = sheet.rounds.length) =>
  stoppedEarly(sheet) && number === sheet.rounds.length && html`<span>Stopped after round ${number}.</span>`;

function roundsTable(sheet, seats) {
  const doing = (move) => html`<span>${pic(move.source === "event" ? "event" : "friends")}<span class="unseen"
    >${move.source === "event" ? "Event" : "Invited a Garden Friend"} ${wordsOf(move)}</span><span aria-hidden="true">${gainOf(move)}</span></span> `;
  const row = (round, at) => {
    const [closing, rollsFirst] = [track(sheet, at + 1), (a, b) => a.source.localeCompare(b.source)];
    const cell = (
      seat,
    ) => html`<td><span class="narrow who">${pawn(sheet, seat)}${named(sheet.players[seat].name)}</span>
      ${present(round, seat) ? html`<p class="doings">${gainsIn(round, seat).sort(rollsFirst).map(doing)}</p> <p class="closing">${figure(closing[seat])}</p>` : html`<i>Away</i>`}</td>`;
    const open = !isClosed(sheet, at + 1) && html` <small>in play</small>`;
    return html`<tr><th scope="row"><span class="narrow">Round </span><b>${at + 1}</b>${open}</th>${seats.map(cell)}</tr>`;
  };
  const headings = seats.map(
    (seat) => html`<th><span class="who">${pawn(sheet, seat)}${short(sheet, seat)}</span></th>`,
  );
  return html`
    <h3>Rolls, Friends and closing Friendship</h3>
    <table class="rounds ${isCrowded(sheet, seats) && "crowded"}">
      <thead><tr><th>Round</th>${headings}</tr></thead><tbody>${sheet.rounds.map(row)}</tbody>
    </table>
    <p class="key"><span>${pic("friendship")} Friendship</span> <span>${pic("event")} Event die</span> <span>${pic("friends")} Garden Friend</span> ${stoppedNote(sheet)}</p>`;
}

// A long or full game keeps to one page by giving up its bouquet and the round of each source.
const isCrowded = (sheet, seats) => seats.length > 4 || seats.length * sheet.rounds.length > 24;

function wholeGame(sheet) {
  const standing = standings(sheet);
  const [seats, withRounds] = [ranked(standing), wasPlayed(sheet)];
  const crowded = isCrowded(sheet, seats) && "crowded";
  const column = (seat) => {
    const { earned, missed } = sources(sheet, standing, seat, seats.length > 2);
    return html`<section class="whole ${sheet.players[seat].colour}"><h4 class="who">${placed(sheet, standing, seat)}</h4>${earned}${!withRounds && missed}</section>`;
  };
  const unsettled = html`<h3 class="verdict">The track so far</h3><p>${sheet.ending ? "The final count is still to come." : "This game is still in play."}</p>`;
  const noWinner = standing.undecided ? undecided() : unsettled;
  return html`
    ${standing.verdict ? html`<div class="${crowded}">${winner(sheet, standing)}</div>` : noWinner}${tieForFirst(sheet, standing)}
    <div class="beside whole">
      <div>${glance(sheet, standing)}</div>
      ${withRounds && html`<figure><figcaption>Friendship by round</figcaption>${race(sheet, standing.seats)}</figure>`}
    </div>
    <h3>Where each point came from</h3>
    <div class="players ${crowded}">${seats.map(column)}</div>
    ${lowerTies(standing).map(({ text }) => html`<p>${told(sheet, text)}</p>`)}
    ${withRounds && roundsTable(sheet, seats)}`;
}

function headline(sheet, number, seats, closing) {
  const stopped = Boolean(sheet.ending) && !sheet.rounds[number - 1].ended;
  const when = `${stopped ? "As play stopped in" : isClosed(sheet, number) ? "After" : "So far in"} round ${number}`;
  const most = Math.max(...seats.map((seat) => closing[seat]));
  const leaders = seats.filter((seat) => closing[seat] === most).map((seat) => sheet.players[seat].name);
  if (leaders.length === seats.length) return `${when}, everyone has ${most} Friendship`;
  return `${when}, ${listed(leaders)} ${leaders.length === 1 ? "leads" : "lead"} with ${most} Friendship`;
}

function oneRound(sheet, number) {
  const round = sheet.rounds[number - 1];
  const [seats, opening, closing] = [
    startingAt(round.order, round.first),
    track(sheet, number - 1),
    track(sheet, number),
  ];
  const placement = (move) => {
    const [art, title, lead] =
      move.source === "event" ? ["event", "Event", "Rolled "] : ["friends", move.name ?? "A Garden Friend"];
    return html`<li>${pic(art)}<span><b>${title}</b> <small>${lead}${wordsOf(move)}</small></span></li>`;
  };
  const turns = (seat) => html`
    <section class="turns whole ${sheet.players[seat].colour}">
      <h4 class="who">${pawn(sheet, seat)}${named(sheet.players[seat].name)}${seat === round.first && html`${pic("first")} <span class="unseen">started</span>`}</h4>
      ${gainsIn(round, seat).length > 0 && html`<ol class="placements unnumbered">${gainsIn(round, seat).map(placement)}</ol>`}
      <dl>
        <div><dt>Gained</dt><dd class="closing">${closing[seat] === opening[seat] ? "No Friendship" : figure(signed(closing[seat] - opening[seat]))}</dd></div>
        <div><dt>${isClosed(sheet, number) ? "Closed on" : "Has now"}</dt><dd class="closing">${figure(closing[seat])}</dd></div>
      </dl>
    </section>`;
  return html`
    <h3 class="verdict">${told(sheet, headline(sheet, number, seats, closing))}</h3>
    ${seats.map(turns)}${friendshipTrack(sheet, seats, closing)}
    <p class="key"><span>${pic("friendship")} Friendship</span> <span>${pic("first")} Started</span> ${stoppedNote(sheet, number)}</p>`;
}

export const paper = (sheet, only) => (only ? oneRound(sheet, only) : wholeGame(sheet));
