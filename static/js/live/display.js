// Nobody can scroll a TV, and its text must not shrink. So its fleets say less until they all fit.

import { board, on } from "./board.js";

const DETAIL = ["large", "full", "brief names roomy", "brief names", "brief tags"];
const PAGE_MS = 8000;

const fleets = () => board.querySelector(".armada");
const overflow = () => fleets().scrollHeight - fleets().clientHeight;

function fit() {
  for (const detail of fleets() ? DETAIL : []) {
    document.body.dataset.detail = detail;
    if (overflow() <= 0) break;
  }
}

// If even their tags do not fit, they are shown a page at a time.
function turnPage() {
  const list = fleets();
  list.scrollTop = list.scrollTop >= overflow() - 1 ? 0 : list.scrollTop + list.clientHeight * 0.8;
}

on("drawn", () => {
  const top = fleets()?.scrollTop;
  fit();
  if (top) fleets().scrollTop = top;
});
window.addEventListener("resize", fit);
if (fleets()) setInterval(turnPage, PAGE_MS);
fit();
