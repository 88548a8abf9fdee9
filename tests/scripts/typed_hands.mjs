import { answer } from "./harness.mjs";
import { readPlain } from "../../static/js/sheaf/hand_text.js";

answer(({ deck, texts }) => texts.map((text) => readPlain(deck, text).ids ?? null));
