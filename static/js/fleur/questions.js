// Asks the final count's questions, as in companion/web/fleur/final_count.py. A form's fields are their only state.

import "../support/capable.js";
import { elements, html, sayHere, write } from "../support/writing.js";
import { listed } from "../support/words.js";
import { finalCount } from "./final.js";

const FEWEST = 2;
// Garden Friends are asked for only in a tie.
const QUESTIONS = ["friendship", "coins", "cards", "matching"];
// This is the index of the score's line that each question can earn.
const BONUS_LINES = { matching: 1, coins: 2, cards: 3 };

export const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden])")];
const numbersOf = (form) => JSON.parse(form.dataset.numbers);
const rowsOf = (form, tally) => [...form.querySelectorAll(`[data-tally=${tally}] .row`)];
const figureIn = (field) => Number(field?.value || field?.dataset.held) || 0;
const filled = (field) => Boolean(field?.value || field?.validity.badInput);

// Reads one player's figures. A blank is 0, but a player who is away keeps what the table has.
function playerIn(form, { dataset: { seat, name, likes, away } }) {
  const nameField = form.elements[`name_${seat}`];
  const typed = nameField?.value.trim().replace(/\s+/g, " ");
  const fields = Object.fromEntries(
    [...QUESTIONS, "friends"].map((tally) => [tally, form.elements[`${tally}_${seat}`]]),
  );
  const figure = (tally) => [tally, figureIn(fields[tally])];
  return {
    ...Object.fromEntries(QUESTIONS.map(figure)),
    friends: fields.friends.value ? Number(fields.friends.value) : null,
    seat,
    fields,
    name: typed || (nameField?.getAttribute("aria-label") ?? name),
    named: Boolean(typed),
    likes,
    away: away !== undefined,
    played: !nameField || Object.values(fields).some(filled),
  };
}

// Scores the form. Where names are typed, a name with no figures plays only if the game would have fewer than two.
export function countOn(form) {
  const everyone = rowsOf(form, "friendship").map((row) => playerIn(form, row));
  const ranked = [...everyone].sort((a, b) => b.played - a.played || b.named - a.named);
  const players = everyone.filter((player) => player.played || ranked.indexOf(player) < FEWEST);
  const unanswered = QUESTIONS.filter((tally) => !players.some(({ away, fields }) => !away && filled(fields[tally])));
  return { everyone, players, unanswered, ...finalCount(numbersOf(form), players) };
}

function drawRow(row, tally, { everyone, players, unanswered, lines }) {
  const player = everyone.find(({ seat }) => seat === row.dataset.seat);
  if (row.closest("form").elements.name_0) {
    row.classList.toggle("unused", player.seat >= FEWEST && !player.named && !player.played);
    write(row.querySelector("bdi"), player.name);
    for (const each of row.querySelectorAll("[data-says]"))
      each.setAttribute("aria-label", `${player.name}: ${each.dataset.says}`);
  }
  const open = tally === "friends" || unanswered.includes(tally);
  player.fields[tally].placeholder = open || player.away || tally === "friendship" ? "?" : "0";
  const points =
    !open && player.fields[tally].validity.valid && lines[players.indexOf(player)]?.[BONUS_LINES[tally]]?.points;
  const [why, bonus] = row.querySelector(".bonus").children;
  write(why, points && tally !== "matching" ? "most" : "");
  write(bonus, points ? `+${points}` : "");
}

const tiedWith = ({ players, totals }, player) =>
  players.filter((_, at) => totals[at] === totals[players.indexOf(player)]);
const inTies = (count) => count.players.filter((player) => tiedWith(count, player).length > 1);

function showFriendsOf(players) {
  for (const { fields } of players)
    for (const part of [".row", ".question"]) fields.friends.closest(part).hidden = false;
}

function draw(form) {
  const count = countOn(form);
  // Garden Friends that have a say in a tie are never hidden, or a slip in them could not be mended.
  const tied = inTies(count);
  if (tied.some(({ friends }) => friends !== null)) showFriendsOf(tied);
  for (const tally of [...QUESTIONS, "friends"]) for (const row of rowsOf(form, tally)) drawRow(row, tally, count);
}

export function fill(form, values, fields = fieldsOf(form)) {
  for (const field of fields) field.value = values[field.name] ?? "";
  clearQuestions(form);
  draw(form);
}

function clearQuestions(part) {
  for (const message of part.querySelectorAll(".error")) message.remove();
  for (const field of part.querySelectorAll("[aria-invalid]")) {
    for (const name of ["aria-invalid", "aria-describedby"]) field.removeAttribute(name);
  }
  part.querySelector("[data-sure]")?.setAttribute("hidden", "");
}

function showQuestion(field, text) {
  const [message] = elements(html`<p class="error" tabindex="-1">${sayHere(text)}</p>`);
  field.closest(".row").before(message);
  field.closest(".question").scrollIntoView({ block: "center" });
  message.focus();
  return true;
}

// Each `ask` function returns whether it showed a question. If so, the result must wait.
export function askAboutTies(form, count = countOn(form)) {
  const tied = inTies(count);
  showFriendsOf(tied);
  const missing = tied.filter(({ friends }) => friends === null);
  if (!missing.length) return false;
  missing.forEach(offerRecorded);
  clearQuestions(form);
  const [first] = missing;
  const names = listed(tiedWith(count, first).map(({ name }) => name));
  const tie = `${names} tie on ${count.totals[count.players.indexOf(first)]}`;
  return showQuestion(first.fields.friends, `${tie}. Count their Garden Friends, even if there are 0.`);
}

// The log's number is filled in only once it is on show, as a hidden one would be sent unseen.
function offerRecorded({ fields: { friends: field }, matching }) {
  const { recorded } = field.closest(".row").dataset;
  // Only Friends show symbols, so the log must have missed one.
  if (!recorded || (recorded === "0" && matching)) return;
  field.value = recorded;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// Asks about a Friendship far beyond the track. A table has no `sure` button, and leaves this to its server.
function askAboutFriendship(form, { players }) {
  const sure = form.querySelector("[data-sure]");
  const far = sure ? players.filter(({ friendship }) => friendship > numbersOf(form).far) : [];
  for (const { name, friendship, fields } of far.reverse()) {
    sure.hidden = false;
    showQuestion(
      fields.friendship,
      `${name} has ${friendship} Friendship, far beyond the end of the track. Is that right?`,
    );
  }
  return far.length > 0;
}

// The players are `sure` once they have confirmed a far Friendship.
export function ask(form, sure = false) {
  if (!form.reportValidity()) return true;
  clearQuestions(form);
  const count = countOn(form);
  const [tally] = count.unanswered;
  if (tally) return showQuestion(count.players[0].fields[tally], "Count these first. If nobody has any, enter 0.");
  const blanks = count.players.filter(({ away, fields }) => !away && !filled(fields.friendship));
  for (const { fields } of blanks.reverse())
    showQuestion(fields.friendship, "Enter this player's Friendship, even if it is 0.");
  if (blanks.length) return true;
  return askAboutTies(form, count) || (!sure && askAboutFriendship(form, count));
}

// This listener runs first, so that a page's own listener can tell from `defaultPrevented` that a question is open.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("[data-ask], [data-sure], .question .stepper button");
    if (!button) return;
    if (!button.closest(".stepper")) return ask(button.form, "sure" in button.dataset) && event.preventDefault();
    event.preventDefault();
    const [name, by] = button.value.split(":");
    const field = button.form.elements[name];
    const shown = Math.trunc(figureIn(field));
    field.value = Math.min(Math.max(shown + Number(by), 0), field.max);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  },
  true,
);

document.addEventListener("input", ({ target }) => {
  if (!target.form?.dataset.numbers) return;
  // An answered message keeps its room, or the next row would slide under a finger that is tapping +.
  for (const message of target.closest(".question")?.querySelectorAll(".error") ?? [])
    message.classList.add("answered");
  draw(target.form);
});

for (const name of ["ready", "shown", "updated", "refilled"]) {
  document.addEventListener(name, () => document.querySelectorAll("form[data-numbers]").forEach(draw));
}
