import { answer } from "./harness.mjs";
import { finalCount } from "../../static/js/fleur/final.js";

answer(({ numbers, counts }) => counts.map((players) => finalCount(numbers, players)));
