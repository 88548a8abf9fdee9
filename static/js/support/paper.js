// Gives a printout the largest type in which it still fits one page, so that a small game fills the paper.

import "./capable.js";

const SMALLEST_PT = 9;
const LARGEST_PT = 18;
const STEP_PT = 0.25;
// Letter is the shorter paper. This leaves a little of it spare, for browsers that set margins of their own.
const PAGE_MM = 248;

function fits(paper, size) {
  paper.style.setProperty("--type", `${size}pt`);
  return paper.offsetHeight <= (PAGE_MM / 25.4) * 96;
}

export function fit(paper) {
  paper.classList.add("as-printed");
  let [fitting, tooLarge] = [SMALLEST_PT, LARGEST_PT + STEP_PT];
  while (tooLarge - fitting > STEP_PT) {
    const size = fitting + Math.floor((tooLarge - fitting) / 2 / STEP_PT) * STEP_PT;
    if (fits(paper, size)) fitting = size;
    else tooLarge = size;
  }
  paper.style.setProperty("--type", `${fitting}pt`);
  paper.classList.remove("as-printed");
}

const fitAll = () => document.querySelectorAll(".paper").forEach(fit);

document.addEventListener("shown", fitAll);
fitAll();
