// Writes a phone's sheets as one backup, and works out what restoring a file changes. Nothing here stores anything.

import { counted } from "../support/words.js";
import { isObject, sheetFromFile } from "./gamefile.js";
import { canonical } from "./log.js";
import { Refusal } from "./refusal.js";
import { games, replay } from "./replay.js";
import { gameFile } from "./sheet.js";

const BACKUP = 1;

// A game file holds no link, even if its sheet began at a table.
export const backupText = (sheets) => JSON.stringify({ pad_backup: BACKUP, games: sheets.map(gameFile) });

function parsed(text) {
  if (!text.trim()) throw new Refusal("It is empty.");
  if (!/^\s*[{[]/.test(text)) throw new Refusal("It is some other kind of file.");
  if (text.includes("\ufffd")) throw new Refusal("Some of its letters are damaged. Use it as it was saved, in UTF-8.");
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal("It is cut short or damaged, and is not valid JSON.");
  }
}

// Returns the sheets in a backup or in one exported game. It throws if any of them cannot be read.
export function sheetsIn(text, blanks) {
  const file = parsed(text);
  if (isObject(file) && "backup" in file) {
    throw new Refusal("It is a whole server's backup, which its host restores with “companion restore”.");
  }
  if (!isObject(file) || !("pad_backup" in file)) return [sheetFromFile(file, blanks)];
  if (file.pad_backup > BACKUP) throw new Refusal("It comes from a newer Petal Companion. Upgrade to open it.");
  if (!Array.isArray(file.games)) throw new Refusal("It has no list of “games”.");
  return file.games.map((game, at) => {
    try {
      return sheetFromFile(game, blanks);
    } catch (error) {
      throw error instanceof Refusal ? new Refusal(`Game ${at + 1} cannot be read. ${error.message}`) : error;
    }
  });
}

const predatesUids = ({ id, uid }) => id === uid;

// A game from before uids is known by the moment at which it began.
function isSameGame(one, other) {
  const beganTogether = (predatesUids(one) || predatesUids(other)) && one.created === other.created;
  return one.game === other.game && (one.uid === other.uid || beganTogether);
}

// Whether one sheet's start and log are those of the other, or their beginning.
function agree(one, other) {
  const [ours, theirs] = [one, other].map(gameFile);
  const length = Math.min(ours.entries.length, theirs.entries.length);
  const textOf = ({ players, first, mode, rulings, deck, entries }) =>
    canonical([players, first, mode, rulings, deck, entries.slice(0, length)]);
  return textOf(ours) === textOf(theirs);
}

// An earlier release's export has other entries than its sheet has since the upgrade, so those are compared by score.
function standAlike(one, other) {
  const textOf = (sheet) => canonical([sheet.round, sheet.ending, games[sheet.game].standings(sheet).totals]);
  return textOf(one) === textOf(other);
}

// Returns `how` a sheet from a file is restored among those `held`, and any `sheet` to store. Logs are never merged.
function outcomeFor(given, held) {
  const copies = held.filter((each) => isSameGame(each, given));
  if (!copies.length) return { how: "added", sheet: given };
  const [longest] = copies.filter((each) => agree(each, given)).sort((a, b) => b.entries.length - a.entries.length);
  if (longest?.entries.length < given.entries.length) {
    const entries = [...longest.entries, ...given.entries.slice(longest.entries.length)];
    return { how: "extended", sheet: replay({ ...longest, entries }) };
  }
  if (longest || (predatesUids(given) && copies.some((each) => standAlike(each, given)))) return { how: "same" };
  return { how: "both", sheet: { ...given, uid: copies[0].uid } };
}

// Returns the outcome for each of a file's sheets. Each is compared with the earlier ones too.
export function restoring(sheets, held) {
  const all = new Map(held.map((sheet) => [sheet.id, sheet]));
  return sheets.map((given) => {
    const outcome = outcomeFor(given, [...all.values()]);
    if (outcome.sheet) all.set(outcome.sheet.id, outcome.sheet);
    return outcome;
  });
}

// Says how many games had each outcome.
export function report(outcomes) {
  const sentences = {
    added: (many) => `${many} added.`,
    extended: (many) => `${many} brought up to date.`,
    both: (many) => `${many} had gone another way here, so both versions are kept.`,
    same: (many) => `${many} already here.`,
  };
  const told = Object.entries(sentences).flatMap(([how, sentence]) => {
    const { length } = outcomes.filter((outcome) => outcome.how === how);
    return length ? [sentence(counted(length, "game"))] : [];
  });
  return told.join(" ") || "The backup holds no games.";
}
