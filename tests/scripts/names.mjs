import { answer } from "./harness.mjs";
import { cleanName, initial, nameParts, nameProblem } from "../../static/js/support/names.js";

answer(({ tables, typed }) => ({
  parts: tables.map((names) => names.map((name) => [...nameParts(names, name), initial(name)])),
  taken: typed.map((texts) =>
    texts.map(cleanName).reduce((names, name) => (name && !nameProblem(name, names) ? [...names, name] : names), []),
  ),
}));
