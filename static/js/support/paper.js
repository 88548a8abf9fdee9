// Gives a printout the largest type in which it still fits one page, so that a small game fills the paper.

import "./capable.js";

const SMALLEST_PT = 9;
const LARGEST_PT = 18;
// Letter is the shorter paper. This leaves a little of it spare, for browsers that set margins of their own.
const PAGE_MM = 248;

function fits(paper, size) {
  paper.style.setProperty("--type", `${size}pt`);
  return paper.offsetHeight <= (PAGE_MM / 25.4) * 96;
}

function fit() {
  const paper = document.querySelector(".paper");
  if (!paper) return;
  paper.classList.add("as-printed");
  let size = SMALLEST_PT;
  while (size < LARGEST_PT && fits(paper, size + 0.25)) size += 0.25;
  paper.style.setProperty("--type", `${size}pt`);
  paper.classList.remove("as-printed");
}

document.addEventListener("shown", fit);
fit();
