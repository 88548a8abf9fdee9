// Restores each text in turn on one phone, and prints what was said, and the phone's games and backup at the end.
// The phone starts with any `stored` sheets, which are of version 1.

import { answer } from "./harness.mjs";
import "../../static/js/fleur/gamefile.js";
import "../../static/js/sheaf/gamefile.js";
import { backupText, report, restoring, sheetsIn } from "../../static/js/pad/backup.js";
import { sheetFromVersion1 } from "../../static/js/pad/migration.js";
import { Refusal } from "../../static/js/pad/refusal.js";
import { games, replay } from "../../static/js/pad/replay.js";

answer(({ blanks, texts, stored = [] }) => {
  const held = new Map(stored.map((old) => [old.id, replay(sheetFromVersion1(old))]));

  function restore(text) {
    try {
      const outcomes = restoring(sheetsIn(text, blanks), [...held.values()]);
      for (const { sheet } of outcomes) if (sheet) held.set(sheet.id, replay(JSON.parse(JSON.stringify(sheet))));
      return report(outcomes);
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  }

  const said = texts.map(restore);
  const sheets = [...held.values()];
  return {
    said,
    totals: sheets.map((sheet) => games[sheet.game].standings(sheet).totals),
    scoring: sheets[0]?.scoring,
    backup: backupText(sheets),
  };
});
