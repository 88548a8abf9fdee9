// A Garden Friend's card fills in as it is tapped, and narrows the remembered Friends. The form's fields are its state.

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

function draw() {
  const card = document.getElementById("friend-card");
  if (!card) return;
  const form = card.closest("form");
  const symbols = symbolsOn(form);
  const drawn = ({ button, count }) =>
    count > MOST_DRAWN ? [` ${count}`, pictureIn(button)] : Array.from({ length: count }, () => pictureIn(button));
  card.querySelector(".shows > span").replaceChildren(...symbols.flatMap(drawn));
  const rewards = [...form.querySelectorAll(".reward :checked:not([value='0'])")];
  card.querySelector(".gives").replaceChildren(...rewards.flatMap((own) => [` +${own.value}`, pictureIn(own.closest(".reward"))]));
  // A tap that is not saved is named with the one figure that the score pad would ask for.
  if (form.dataset.move) form.dataset.told = `${form.dataset.move} (+${form.reward_friendship.value || 0} Friendship).`;

  const known = [...form.querySelectorAll(".known button")];
  for (const friend of known) {
    const shows = friend.dataset.symbols.split(" ");
    friend.hidden = symbols.some(({ symbol, count }) => shows.filter((own) => own === symbol).length < count);
  }
  if (known.length) form.querySelector(".known p").hidden = known.some((friend) => !friend.hidden);
}

// The button with no symbol is Clear.
document.addEventListener("click", ({ target }) => {
  const tapped = target.closest("[data-symbol]");
  if (!tapped) return;
  for (const button of tapped.dataset.symbol ? [tapped] : buttonsOf(tapped.form)) {
    const field = fieldOf(button);
    field.value = button === tapped ? Math.min(Number(field.value) + 1, field.max) : "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const said = symbolsOn(tapped.form).map(({ count, name }) => `${count} ${name}`);
  document.getElementById("announcer").textContent = said.join(", ") || "No symbols";
});

// On a small screen the further rewards would open behind the button that sends the form.
document.addEventListener("click", ({ target }) => {
  const fold = target.closest("summary")?.parentElement;
  if (fold?.querySelector(".reward")) requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
});

for (const name of ["input", "ready", "shown", "refilled"]) document.addEventListener(name, draw);
