import { answer } from "./harness.mjs";
import { readPlain } from "../../static/js/support/hand_text.js";

answer(({ deck, texts }) => texts.map((text) => readPlain(deck, text).ids ?? null));
