// What a La Petite Fleur game file may hold, for pad/gamefile.js.

import { isObject, isWhole } from "../pad/gamefile.js";
import { canonical } from "../pad/log.js";
import { games } from "../pad/replay.js";
import { KINDS } from "./corrections.js";

// An adjustment either adds or sets, and a gain is one that its source can give.
function isPossible({ type, add, set, source }) {
  const gains = Object.values(KINDS).find((kind) => kind.source === source)?.additions;
  if (source) return !set && gains.some((gain) => canonical(gain) === canonical(add));
  return type !== "adjust" || Boolean(add) !== Boolean(set);
}

games.fleur.fileChecks = ({ scoring }, { mode }) => {
  const isFigures = (least) => (figures) =>
    isObject(figures) &&
    Object.entries(figures).every(
      ([tally, number]) => Object.keys(scoring.names).includes(tally) && isWhole(number, least, scoring.most),
    );
  return {
    moves: { adjust: ["player", "add?", "set?", "source?"], "begin-round": [] },
    tableOnly: ["coin", "buy", "event", "trade", "invite", "skip"],
    isPossible,
    playerFields: [mode === "score" ? "likes?" : "likes"],
    tests: {
      mode: (each) => ["track", "score"].includes(each),
      rulings: (rulings) => isObject(rulings) && Object.values(rulings).every((own) => typeof own === "boolean"),
      likes: (likes) => Object.keys(scoring.likes).includes(likes),
      add: isFigures(-scoring.most),
      set: isFigures(0),
      source: (source) => ["event", "friend"].includes(source),
      deck: () => false,
    },
  };
};
