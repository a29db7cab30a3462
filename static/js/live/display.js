// Nobody can scroll a TV, so its fleets shrink until they all fit.

import { board, on } from "./board.js";

const SMALLEST = 0.4;

function fit() {
  const fleets = board.querySelector(".armada");
  for (let shrink = 1; fleets && shrink > SMALLEST; shrink -= 0.05) {
    fleets.style.setProperty("--shrink", shrink);
    if (fleets.scrollHeight <= fleets.clientHeight) break;
  }
}

on("drawn", fit);
window.addEventListener("resize", fit);
fit();
