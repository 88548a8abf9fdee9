// Draws a Garden Friend's card as it is tapped in, and filters the remembered Friends. The form's fields are its state.

import "../support/capable.js";

// With more of one symbol than this, the card shows their number.
const MOST_DRAWN = 4;

const buttonsOf = (form) => [...form.querySelectorAll("[data-symbol][data-name]")];
const fieldOf = (button) => button.form[`symbol_${button.dataset.symbol}`];
const pictureIn = (element) => element.querySelector(".pic").cloneNode(true);

function symbolsOn(form) {
  const all = buttonsOf(form).map((button) => ({ ...button.dataset, button, count: Number(fieldOf(button).value) }));
  return all.filter(({ count }) => count > 0);
}

function symbolPictures({ button, count }) {
  if (count > MOST_DRAWN) return [` ${count}`, pictureIn(button)];
  return Array.from({ length: count }, () => pictureIn(button));
}

const rewardPictures = (choice) => [` +${choice.value}`, pictureIn(choice.closest(".reward"))];

// Hides each remembered Friend that lacks any of these symbols.
function filterKnownFriends(form, symbols) {
  const known = [...form.querySelectorAll(".known button")];
  for (const friend of known) {
    const shows = friend.dataset.symbols.split(" ");
    friend.hidden = symbols.some(({ symbol, count }) => shows.filter((own) => own === symbol).length < count);
  }
  if (known.length) form.querySelector(".known p").hidden = known.some((friend) => !friend.hidden);
}

function draw() {
  const card = document.getElementById("friend-card");
  if (!card) return;
  const form = card.closest("form");
  const symbols = symbolsOn(form);
  const rewards = [...form.querySelectorAll(".reward :checked:not([value='0'])")];
  card.querySelector(".shows > span").replaceChildren(...symbols.flatMap(symbolPictures));
  card.querySelector(".gives").replaceChildren(...rewards.flatMap(rewardPictures));
  // If the tap is not saved, its sentence gives the one figure that the score pad would ask for.
  if (form.dataset.move) form.dataset.told = `${form.dataset.move} (+${form.reward_friendship.value || 0} Friendship).`;
  filterKnownFriends(form, symbols);
}

function setCount(button, count) {
  const field = fieldOf(button);
  field.value = count;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// The button with no symbol is Clear.
document.addEventListener("click", ({ target }) => {
  const tapped = target.closest("[data-symbol]");
  if (!tapped) return;
  if (tapped.dataset.symbol) {
    const field = fieldOf(tapped);
    setCount(tapped, Math.min(Number(field.value) + 1, field.max));
  } else {
    for (const button of buttonsOf(tapped.form)) setCount(button, "");
  }
  const said = symbolsOn(tapped.form).map(({ count, name }) => `${count} ${name}`);
  document.getElementById("announcer").textContent = said.join(", ") || "No symbols";
});

// On a small screen the further rewards would open behind the button that sends the form.
document.addEventListener("click", ({ target }) => {
  const details = target.closest("summary")?.parentElement;
  if (details?.querySelector(".reward")) requestAnimationFrame(() => details.scrollIntoView({ block: "nearest" }));
});

for (const name of ["input", "ready", "shown", "refilled"]) document.addEventListener(name, draw);
