// Where a sheet's points came from, as templates/fleur/explanation.html tells a table's.

import { last } from "../pad/log.js";
import { absence, pawn, told } from "../pad/parts.js";
import { pic } from "../pad/stencils.js";
import { ordinal, ranked, signed } from "../support/places.js";
import { html } from "../support/writing.js";
import { race } from "./charts.js";
import { wasPlayed } from "./sheet.js";
import * as stencil from "./stencils.js";

// A segment narrower than these, in percent, has no room for its picture, or for its points as well.
const [PICTURED, NUMBERED] = [4.5, 13];
const MOST_FRIENDS_DRAWN = 8;

const liked = (sheet, seat) => sheet.players[seat].likes ?? "matching";
const artOf = (sheet, seat, stage) => ["friendship", liked(sheet, seat), "coins", "cards"][stage];

export const placed = (sheet, { places, totals }, seat) =>
  stencil.ranked(ordinal(places[seat]), pawn(sheet, seat), sheet.players[seat].name, totals[seat]);

// Each group of seats on one score, highest first, with its sentence.
function tiesOf(standing) {
  const on = (total) => ranked(standing).filter((seat) => standing.totals[seat] === total);
  const groups = [...new Set(ranked(standing).map((seat) => standing.totals[seat]))]
    .map(on)
    .filter(({ length }) => length > 1);
  return standing.ties.map((text, at) => ({
    text,
    seats: groups[at],
    forTheWin: standing.places[groups[at][0]] === 1,
  }));
}

export const lowerTies = (standing) => tiesOf(standing).filter(({ forTheWin }) => !forTheWin);

export function tieForFirst(sheet, standing) {
  const tie = tiesOf(standing).find(({ forTheWin }) => forTheWin);
  const friends = (count) =>
    count > 0 && count <= MOST_FRIENDS_DRAWN ? Array(count).fill(pic("friends")) : html`${pic("friends")} × ${count}`;
  const who = (seat) =>
    html`<span class="who">${pawn(sheet, seat)}<span>${friends(sheet.count[seat].friends)}</span></span> `;
  return tie && stencil.tieBanner(told(sheet, tie.text), !standing.undecided && tie.seats.map(who));
}

export function glance(sheet, standing) {
  const point = 100 / Math.max(sheet.scoring.goal, ...standing.totals);
  const segments = (seat) =>
    standing.lines[seat].map(({ points }, stage, lines) => {
      const [before, width, art] = [
        lines.slice(0, stage).reduce((sum, line) => sum + line.points, 0),
        points * point,
        artOf(sheet, seat, stage),
      ];
      const label = [
        width > PICTURED && stencil.drawn(art, width > NUMBERED ? -1.3 : -0.6),
        width > NUMBERED && html`<text y=".35em">${signed(points)}</text>`,
      ];
      return points > 0 && stencil.segment((before * point).toFixed(2), width.toFixed(2), art, stage, label);
    });
  const symbols = [
    ...new Set(standing.seats.filter((seat) => standing.lines[seat][1]?.points).map((seat) => liked(sheet, seat))),
  ];
  return html`
    <ol class="glance">${ranked(standing).map((seat) => stencil.bar(seat, placed(sheet, standing, seat), segments(seat)))}</ol>
    ${sheet.count && stencil.barKey(symbols.length > 0 && html`<span data-stage="1">${symbols.map(pic)} Character</span>`)}`;
}

// Each part stands alone, but the Event die's go together, after the rest.
function trackParts(parts) {
  const rolls = parts.filter(({ art }) => art === "event");
  const groups = [
    ...parts.filter(({ art }) => art !== "event").map((part) => [part]),
    ...(rolls.length ? [rolls] : []),
  ];
  const item = (group) => {
    const [{ art, name, round, when }] = group;
    const moment = round
      ? `in round${group.length > 1 ? "s" : ""} ${group.map((part) => part.round).join(", ")}`
      : when;
    return html`<li class="${(group.length > 1 || groups.length === 1) && "several"}">${pic(art)}<span><bdi>${name}</bdi> <small>${moment}</small></span>
      <b>${group.map(({ points }) => signed(points)).join(" ")}</b></li>`;
  };
  return parts.length > 0 && html`<ul class="parts">${groups.map(item)}</ul>`;
}

function ladder(sheet, seat) {
  const [rungs, { matching }] = [sheet.scoring.ladder, sheet.count[seat]];
  const rung = ([needed, points], at) => {
    const symbols = [...Array(needed).keys()]
      .slice(rungs[at - 1]?.[0])
      .map((nth) => (nth < matching ? pic(liked(sheet, seat)) : html`<i></i>`));
    const reached = needed <= matching && !(rungs[at + 1]?.[0] <= matching);
    return html`<li ${reached && "aria-current=true"}><span>${symbols}</span> <span>${needed}<span class="unseen"> symbols</span>: <b>+${points}</b></span></li>`;
  };
  return html`<ol class="ladder" aria-label="The Character bonus">${rungs.map(rung)}</ol>`;
}

// One player's points, and the list of any bonuses missed. `brief` suits a narrow column.
export function sources(sheet, standing, seat, brief = false) {
  const item = ({ points, text, parts }, stage) => {
    const short = brief && (points || !stage);
    const words = short
      ? (["On the track", text.split(/[;:]/)[0]][stage] ?? text.replace(/, shared with .*/, ", shared)"))
      : text;
    const detail = stage ? stage === 1 && !short && ladder(sheet, seat) : trackParts(parts);
    return html`<li>${stencil.said(artOf(sheet, seat, stage), told(sheet, words), signed(points))}${detail}</li>`;
  };
  const those = (scored) =>
    standing.lines[seat].flatMap((line, stage) => ((!stage || line.points > 0) === scored ? [item(line, stage)] : []));
  const missed = those(false).length > 0 && html`<ul class="sources missed">${those(false)}</ul>`;
  return { earned: html`${absence(sheet, seat)}<ul class="sources">${those(true)}</ul>`, missed };
}

// `between` goes between the bars and the details.
export function onScreen(sheet, standing, between) {
  const card = (seat) => {
    const { earned, missed } = sources(sheet, standing, seat);
    const ties = lowerTies(standing).filter(({ seats }) => last(seats) === seat);
    return html`
      <section class="card explained" id="explained-${seat}">
        <h2 class="who">${placed(sheet, standing, seat)}</h2>
        ${earned}${missed && html`<details class="fold"><summary>Bonuses missed</summary>${missed}</details>`}
      </section>
      ${ties.map(({ text }) => html`<p class="quiet">${told(sheet, text)}</p>`)}`;
  };
  return html`${tieForFirst(sheet, standing)}
    <section class="card" aria-label="Everyone at a glance" data-pictured>${glance(sheet, standing)}</section>
    ${between}
    ${wasPlayed(sheet) && html`<section class="card"><h2>The race up the track</h2>${race(sheet, standing.seats)}</section>`}
    ${ranked(standing).map(card)}`;
}
