// Entering a hand at a Sheaf table.

import { cards, deck, draw, onPick, remember } from "./picker.js";

onPick((held) => {
  const save = document.getElementById("save");
  draw(held, { partial: save.dataset.partial, repeat: save.dataset.repeatRuling });
  document.getElementById("next").disabled = cards().length < deck().handSize;
  save.closest("[data-hold]").dataset.dirty = "";
  const hand = cards().join();
  for (const name of document.querySelectorAll("[data-takes-cards]")) {
    name.search = new URLSearchParams({ player: new URLSearchParams(name.search).get("player"), hand });
  }
  // In the address, a half-entered hand survives a reload.
  remember({ player: save.player.value, hand });
});
