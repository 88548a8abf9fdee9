import js from "@eslint/js";
import globals from "globals";

// Written before this check, and left out of it. The list only shrinks.
const OLDER = ["sheaf/{picker,scorer,sheaf}.js", "site/worker.js"];

export default [
  { ignores: [".venv/", ...OLDER.map((name) => `static/js/${name}`)] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["static/js/**", "tests/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/scripts/**"], languageOptions: { globals: globals.node } },
];
