// Sheaf's screens on the score pad, as templates/sheaf has them for a table.

import "../support/capable.js";
import { last } from "../pad/log.js";
import { pads } from "../pad/pad.js";
import { absence, address, afterwards, lastMove, pawn, pictureTitle, short, told } from "../pad/parts.js";
import { lastLinks } from "../pad/screens.js";
import { pic, possessive } from "../pad/stencils.js";
import { counted, ordinal, ranked } from "../support/places.js";
import { elements, html, named } from "../support/writing.js";
import { bestHands, cardsOf, flowerPicture, paper, scoredHand, sheafOf, winnerWithSheaf } from "./drawing.js";
import { ids } from "./hand.js";
import { draw, spread } from "./picker.js";
import { countsIn, handText, refusal, rulingsNamed } from "./sheaf.js";
import { handOf, mayEnter, maySitOut, missing, pointsOf, sitOutOf, standings, tooManyCopies } from "./sheet.js";
import * as stencil from "./stencils.js";

const undone = (sheet) =>
  Boolean(sheet.undid) &&
  html`<p class="banner" id="taken-back" data-announce>Undone: ${told(sheet, sheet.undid.told)}</p>`;
const frame = (sheet, screen) => ({ subtitle: sheet.scoring.revised, ...screen });

// Cards picked under the wrong name go along to the right one.
function players(sheet, round, seat, moment) {
  const chip = (at) => html`
    <a href="${address(sheet, { player: at, ...moment })}" ${at === seat && "aria-current=true"}
      ${!handOf(round, at) && !handOf(round, seat) && "data-takes-cards"} class="${sitOutOf(round, at) && "barred"}"
      >${short(sheet, at)}${handOf(round, at) && html`${pic("tick")}<span class="unseen">, entered</span>`}${sitOutOf(round, at) && html`<span class="unseen">, sits out</span>`}</a>`;
  return html`<nav class="chips players ${sheet.order.length > 4 && "crowded"}" id="players" aria-label="Whose hand">${sheet.order.map(chip)}</nav>`;
}

function saving(sheet, round, seat, moment, cards) {
  const { name } = sheet.players[seat];
  const saved = String(handOf(round, seat)?.cards ?? "");
  const state = cards.length < sheet.scoring.handSize && "disabled";
  const following = moment.correct ? undefined : missing(round).find((other) => other !== seat);
  const next = html`<button class="main" id="next" ${state}>${following === undefined ? "Save and add up" : html`Next: ${short(sheet, following)}`}</button>`;
  const then = moment.correct && html`data-then="${address(sheet, { view: "standings" })}"`;
  const more = html` autocomplete="off" data-draft="over ${saved}" data-draft-of="hand ${moment.round} ${seat} ${sheet.id}"
    ${String(cards) !== saved && "data-typed=hand"} ${then}`;
  const sitOut = maySitOut(round, seat) && stencil.sitOutButton(name);
  const [action, inRound] = [
    address(sheet, { player: seat, ...moment }),
    html`<input type="hidden" name="round" value="${moment.round}">`,
  ];
  const fields = html`${inRound}${sitOut}${saved ? stencil.replaceButton(name, short(sheet, seat), state) : next}`;
  const { partial, repeat } = sheet.rulings;
  const saveForm = stencil.saveForm(action, seat, name, partial, repeat, saved, more, fields);
  return [saveForm, sitOut && stencil.sitOutForm(action, seat, then, inRound)];
}

// The cards that an address brings, if they make a hand or part of one.
function brought(deck, text = "") {
  const cards = ids(text).filter((card) => deck.flowers.some(({ id }) => id === card));
  return cards.length && !refusal(deck, countsIn(deck, cards)) ? cards : null;
}

function handScreen(sheet, number, seat, query) {
  const [round, deck, { name }] = [sheet.rounds[number - 1], sheet.scoring, sheet.players[seat]];
  const past = number < sheet.rounds.length;
  const moment = { round: number, ...((past || sheet.ending || query.correct) && { correct: 1 }) };
  const cards = brought(deck, query.hand) ?? handOf(round, seat)?.cards ?? [];
  const flowers = deck.flowers.map((flower) => stencil.flowerButton(flower.id, flower.name, flowerPicture(flower)));
  const [deckData] = elements(html`<script type="application/json" id="deck"></script>`);
  deckData.textContent = JSON.stringify(deck).replace(/</g, "\\u003c");
  return frame(sheet, {
    name: "wide hand",
    title: `${past ? "Correcting round" : "Round"} ${number}`,
    main: html`${undone(sheet)}${players(sheet, round, seat, moment)}
      <div id="entry" class="entry-form" data-hold>${deckData}
        ${stencil.tray(possessive(name, [pawn(sheet, seat), short(sheet, seat)], "hand"))}
        <form id="picker" class="flowers ${flowers.length > 12 && "many"}">${flowers}</form>
        ${stencil.scored(name, pictureTitle(sheet))}${stencil.typing()}
        <nav class="links" aria-label="More"><a href="${address(sheet, { view: "standings" })}">Standings</a></nav>
        ${saving(sheet, round, seat, moment, cards)}
      </div>`,
    drawn() {
      draw(cards, sheet.rulings);
      if (query.change) spread();
    },
  });
}

function cellScreen(sheet, number, hand) {
  const [round, seat, points] = [sheet.rounds[number - 1], hand.player, pointsOf(sheet, hand)];
  const [section, keepsakes] = scoredHand(sheet, hand);
  section.dataset.once = [number, seat, points].join(" ");
  const flag = tooManyCopies(sheet, round, hand);
  const correct = address(sheet, { player: seat, round: number, correct: 1, change: 1 });
  return frame(sheet, {
    name: "wide one-hand",
    title: `Round ${number}`,
    back: address(sheet, sheet.ending || !missing(last(sheet.rounds)).length ? {} : { view: "standings" }),
    main: html`
      <p class="unseen" data-announce>${named(sheet.players[seat].name)}'s hand: ${handText(sheet.scoring, hand.cards)}, ${counted(points, "point")}</p>
      ${flag && html`<p class="error">Flagged: ${told(sheet, flag)}</p>`}${section}${keepsakes}
      ${mayEnter(sheet, round, seat) && html`<div class="sticky onward"><a class="button" href="${correct}">Correct this hand</a></div>`}`,
  });
}

function cell(sheet, seat, round, at, rounds) {
  const [hand, label] = [handOf(round, seat), stencil.cellLabel(sheet.players[seat].name, at + 1)];
  if (hand) {
    const shown = rounds.length === 1 ? cardsOf(sheet.scoring, hand.cards) : html`<b>${pointsOf(sheet, hand)}</b>`;
    const flag = tooManyCopies(sheet, round, hand) && stencil.flagMark();
    return html`<a class="button" href="${address(sheet, { view: "cell", seat, deal: at + 1 })}">${label}${shown}${flag}</a>`;
  }
  const why = sitOutOf(round, seat) ? "Sat out" : !round.order.includes(seat) && "Away";
  if (!mayEnter(sheet, round, seat)) return html`<span class="quiet">${label}${why || "No hand"}</span>`;
  const href = address(sheet, { player: seat, round: at + 1, correct: 1 });
  return html`<a class="button barred" href="${href}">${label}${why || "Enter"}</a>`;
}

function grid(sheet, standing) {
  const rounds = sheet.rounds;
  const row = (seat) => {
    const cells = rounds.map((...round) => html`<td>${cell(sheet, seat, ...round)}</td>`);
    const place = ordinal(standing.places[seat]);
    return stencil.gridRow(
      seat,
      place,
      pawn(sheet, seat),
      sheet.players[seat].name,
      absence(sheet, seat),
      standing.totals[seat],
      cells,
    );
  };
  const flagged = rounds.some((round) => round.moves.some((hand) => tooManyCopies(sheet, round, hand)));
  return html`
    <div class="card grid-card">
      <table class="grid ${rounds.length === 1 ? "one-round" : rounds.length > 3 ? "many-rounds" : "few-rounds"}" id="grid">
        <thead><tr><th>Player</th>${rounds.map((_, at) => html`<th>Round ${at + 1}</th>`)}<th>Total</th></tr></thead>
        <tbody>${ranked(standing).map(row)}</tbody>
      </table>
    </div>
    <p class="quiet hint">Tap a hand to see where its points came from.${flagged && " ! means it broke a rule."}</p>
    <p class="quiet rulings">${rulingsNamed(sheet.scoring, countsIn(sheet.scoring, []), sheet.rulings).join(" ")}</p>`;
}

function gallery(sheet, standing) {
  const several = sheet.rounds.length > 1;
  const figures = bestHands(sheet, standing).map((hand) => {
    const inAll = several && html` <br>${standing.totals[hand.player]} in all`;
    return sheafOf(
      sheet,
      hand,
      html`${ordinal(standing.places[hand.player])} ${named(sheet.players[hand.player].name)}${inAll}`,
    );
  });
  return html`
    <section class="gallery" aria-label="Everyone's best sheaf" data-pictured>
      <h2>Everyone's ${several && "best "}sheaf</h2>${figures}
    </section>`;
}

function standingsScreen(sheet) {
  const standing = standings(sheet);
  if (sheet.ending) {
    const main = [
      undone(sheet),
      winnerWithSheaf(sheet, standing),
      afterwards(sheet),
      grid(sheet, standing),
      gallery(sheet, standing),
      lastLinks(sheet),
    ];
    return frame(sheet, { name: "result", title: "Result", main });
  }
  return frame(sheet, {
    name: "standings",
    title: `Round ${sheet.rounds.length}`,
    main: html`${lastMove(sheet)}${grid(sheet, standing)}
      ${missing(last(sheet.rounds)).length > 0 && html`<a class="button" href="${address(sheet)}">Enter the missing hands</a>`}
      <form method="post" id="moves" class="sticky pair">${stencil.closingButtons()}</form>`,
  });
}

// An address for picking cards is passed over once the game has moved on, unless it is for a correction.
function screen(sheet, query) {
  const now = sheet.rounds.length;
  const read =
    query.view === "cell" && sheet.rounds[query.deal - 1] && handOf(sheet.rounds[query.deal - 1], Number(query.seat));
  if (read) return cellScreen(sheet, Number(query.deal), read);
  const [number, seat] = [Number(query.round ?? now), Number(query.player)];
  const open = sheet.rounds[number - 1] && mayEnter(sheet, sheet.rounds[number - 1], seat);
  if (open && (query.correct || (number === now && !sheet.ending))) return handScreen(sheet, number, seat, query);
  const [next] = query.view || sheet.ending ? [] : missing(last(sheet.rounds));
  return next === undefined ? standingsScreen(sheet) : handScreen(sheet, now, next, {});
}

// The cards on the table's screen stay picked, unless they were saved and so are on the sheet.
function queryFor(sheet) {
  const save = document.getElementById("save");
  if (!save) return {};
  const [player, hand, round] = [save.player.value, save.hand.value, new URL(save.action).searchParams.get("round")];
  const entered = sheet.rounds[round - 1] && handOf(sheet.rounds[round - 1], Number(player));
  return sheet.undoable && String(entered?.cards ?? "") === hand ? {} : { player, round, hand };
}

pads.sheaf = { screen, paper, query: queryFor, menu: () => [[{ view: "standings" }, "Standings"]] };
