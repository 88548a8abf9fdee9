// A sheet's hands as sheaves, and on paper, as templates/sheaf/scored.html and print.html draw a table's.

import { absence, pawn, pictureTitle, short, told, winner } from "../pad/parts.js";
import { pic } from "../pad/stencils.js";
import { counted, listed, ordinal, places, ranked } from "../support/places.js";
import { elements, html, named } from "../support/writing.js";
import { drawScored, fillSheaf } from "./scored.js";
import { countsIn, flowerOf, handText, rulingsNamed } from "./sheaf.js";
import { handOf, missing, pointsOf, standings, tooManyCopies, withoutHand } from "./sheet.js";
import * as stencil from "./stencils.js";

const ROUNDS_ACROSS = 4;

export const flowerPicture = ({ id, initials }) => (initials ? stencil.initialled(initials) : pic(`f-${id}`));

export const cardsOf = (deck, cards) => html`<span class="cards" role="img" aria-label="${handText(deck, cards)}"
  >${cards.map((id) => html`<i class="f-${id}">${flowerOf(deck, id).initials}</i>`)}</span>`;

// The section with the sheaf and its combos, and the buttons below it.
export function scoredHand(sheet, { player, cards }) {
  const parts = elements(stencil.scored(sheet.players[player].name, pictureTitle(sheet)));
  drawScored(parts[0], sheet.scoring, cards, sheet.rulings);
  return parts;
}

function bouquetOf(sheet, { cards }) {
  const [bouquet] = elements(stencil.bouquet());
  fillSheaf(bouquet, sheet.scoring, cards, sheet.rulings);
  return bouquet;
}

export const sheafOf = (sheet, hand, caption) => html`
  <figure class="sheaf">${bouquetOf(sheet, hand)}
    <figcaption>${caption} <span class="unseen">${counted(pointsOf(sheet, hand), "point")}</span></figcaption>
  </figure>`;

// Each player's highest hand, from first place down.
export function bestHands(sheet, standing) {
  const handsOf = (seat) => sheet.rounds.map((round) => handOf(round, seat)).filter(Boolean);
  return ranked(standing).flatMap((seat) =>
    handsOf(seat)
      .sort((a, b) => pointsOf(sheet, b) - pointsOf(sheet, a))
      .slice(0, 1),
  );
}

export function winnerWithSheaf(sheet, standing) {
  const [best] = bestHands(sheet, standing);
  const caption = best && html`${named(sheet.players[best.player].name)}'s ${sheet.rounds.length > 1 && "best "}sheaf`;
  return winner(sheet, standing, best && sheafOf(sheet, best, caption));
}

const who = (sheet, place, seat) =>
  html`<small>${place && ordinal(place)}</small> ${pawn(sheet, seat)} ${named(sheet.players[seat].name)}`;
const marked = (sheet, round, hand) => hand && tooManyCopies(sheet, round, hand) && " !";

function handOrWhyNot(sheet, round, seat) {
  const hand = handOf(round, seat);
  if (!hand) return html`<i>${withoutHand(round, seat)}</i>`;
  const label = `${handText(sheet.scoring, hand.cards)}: ${pointsOf(sheet, hand)}`;
  return html`<div class="drawn" role="img" aria-label="${label}">${bouquetOf(sheet, hand)}<b>${marked(sheet, round, hand)}</b></div>`;
}

// Those who took part in any of these rounds, ranked by their points in them.
function placedOver(sheet, rounds) {
  const { totals } = standings(sheet, rounds);
  const seats = standings(sheet).seats.filter((seat) =>
    rounds.some((round) => round.order.includes(seat) || handOf(round, seat)),
  );
  const placed = places(seats.map((seat) => [totals[seat]]));
  return seats.map((seat, at) => ({ seat, place: placed[at], points: totals[seat] })).sort((a, b) => a.place - b.place);
}

function roundVerdict(sheet, round, number) {
  if (!sheet.ending && number === sheet.rounds.length && missing(round).length)
    return `Round ${number} has hands still to come`;
  if (!round.moves.length) return `No hand was entered in round ${number}`;
  const winners = placedOver(sheet, [round]).filter(({ place }) => place === 1);
  const [names, points] = [
    listed(winners.map(({ seat }) => sheet.players[seat].name)),
    counted(winners[0].points, "point"),
  ];
  if (sheet.ending && sheet.rounds.length === 1) return `${standings(sheet).verdict} with ${points}!`;
  return `${names} ${winners.length === 1 ? "wins" : "share"} round ${number} with ${points}!`;
}

function oneRound(sheet, number) {
  const round = sheet.rounds[number - 1];
  const running = ({ seat, place, points }) => html`
    <li>${handOrWhyNot(sheet, round, seat)}<span class="who"><small>${ordinal(place)}</small> ${pawn(sheet, seat)}${short(sheet, seat)}</span>
      ${number > 1 && html`<span><b>${points}</b> in all</span>`}</li>`;
  const breakdown = ({ seat, place, points }, hand = handOf(round, seat)) => html`
    <section class="whole ${sheet.players[seat].colour}">
      <h4 class="who">${who(sheet, hand && place, seat)}${marked(sheet, round, hand)} <b class="sum">${points}</b></h4>
      ${hand ? scoredHand(sheet, hand)[0].querySelector(".made") : html`<i>${withoutHand(round, seat)}</i>`}
    </section>`;
  return html`
    <h3 class="verdict">${told(sheet, roundVerdict(sheet, round, number))}</h3>
    <div class="hands">
      <ol class="running whole">${placedOver(sheet, sheet.rounds.slice(0, number)).map(running)}</ol>
      ${placedOver(sheet, [round]).map((each) => breakdown(each))}
    </div>`;
}

function night(sheet, rounds) {
  const standing = standings(sheet);
  const table = (from) => {
    const [some, withTotal] = [rounds.slice(from, from + ROUNDS_ACROSS), from + ROUNDS_ACROSS >= rounds.length];
    const row = (seat) => html`
      <tr class="${sheet.ending && standing.places[seat] === 1 && "won"}">
        <th scope="row"><span class="who">${who(sheet, standing.places[seat], seat)}</span>${absence(sheet, seat)}</th>
        ${some.map((round, at) => html`<td><span class="narrow">Round ${from + at + 1}: </span>${handOrWhyNot(sheet, round, seat)}</td>`)}
        ${withTotal && html`<td class="sum"><span class="narrow">Total </span>${standing.totals[seat]}</td>`}
      </tr>`;
    const headings = [
      some.map((_, at) => html`<th>Round ${from + at + 1}</th>`),
      withTotal && html`<th class="total">Total</th>`,
    ];
    return html`<table class="night whole"><thead><tr><th>Player</th>${headings}</tr></thead><tbody>${ranked(standing).map(row)}</tbody></table>`;
  };
  const top = sheet.ending
    ? html`<div class="crowned">${winnerWithSheaf(sheet, standing)}</div>`
    : html`<h3 class="verdict">Standings so far</h3>`;
  return [top, [...rounds.keys()].filter((at) => at % ROUNDS_ACROSS === 0).map(table)];
}

export function paper(sheet, only) {
  const [deck, rounds] = [sheet.scoring, only ? [sheet.rounds[only - 1]] : sheet.rounds];
  const hands = [[], ...rounds.flatMap(({ moves }) => moves.map(({ cards }) => cards))];
  const notes = [
    ...(rounds.length > 1 ? deck.flowers.map((flower) => html`${flowerPicture(flower)} ${flower.name}`) : []),
    deck.revised && `${deck.revised}.`,
    ...new Set(hands.flatMap((cards) => rulingsNamed(deck, countsIn(deck, cards), sheet.rulings))),
    rounds.some((round) => round.moves.some((hand) => marked(sheet, round, hand))) && "! means it broke a rule.",
  ];
  const key = notes.filter(Boolean).map((note) => html`<span>${note}</span> `);
  return html`${rounds.length > 1 ? night(sheet, rounds) : oneRound(sheet, only ?? 1)}<p class="key">${key}</p>`;
}
