// Entering a hand at a Sheaf table.

import { cards, deck, draw, onPick, remember } from "./picker.js";

onPick((held) => {
  const save = document.getElementById("save");
  draw(held, { partial: save.dataset.partial, repeat: save.dataset.repeatRuling });
  document.getElementById("next").disabled = cards().length < deck().handSize;
  document.getElementById("entry").dataset.dirty = "";
  // In the address, a half-entered hand survives a reload.
  remember({ player: save.player.value, hand: cards().join() });
});
