// Prints each hand's total and a checksum of its combos' sentences and pictures, and all about every 97th hand.

import { answer } from "./harness.mjs";
import { explainedHand, scoringRows, total } from "../../static/js/sheaf/sheaf.js";

function adler32(text) {
  let [a, b] = [1, 0];
  for (let at = 0; at < text.length; at++) {
    a = (a + text.charCodeAt(at)) % 65521;
    b = (b + a) % 65521;
  }
  return b * 65536 + a;
}

answer(({ deck, hands, reading }) =>
  hands.map((hand, at) => {
    const ids = deck.flowers.flatMap(({ id }, flower) => Array(hand[flower]).fill(id));
    const explained = at % 97 ? null : explainedHand(deck, ids, reading);
    return [total(deck, hand, reading), adler32(JSON.stringify(scoringRows(deck, hand, reading))), explained];
  }),
);
