// The phase timer counts down from the server's figure, so no device's clock need be right.

import { board, on } from "./board.js";

let drawnAt = performance.now();

function tick() {
  const timer = board.querySelector(".timer");
  if (!timer) return;
  const left = Math.max(0, timer.dataset.seconds - Math.floor((performance.now() - drawnAt) / 1000));
  timer.textContent = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time";
  timer.classList.toggle("up", left === 0);
}

on("after:swap", () => {
  drawnAt = performance.now();
  tick();
});
setInterval(tick, 500);
