// The phase timer counts down by the server's clock, so no device's need be right.

import { board, on, page } from "./board.js";

let ahead = page.now - performance.now() / 1000;

function tick() {
  const timer = board.querySelector(".timer");
  if (!timer) return;
  const left = Math.max(0, Math.round(timer.dataset.ends - ahead - performance.now() / 1000));
  timer.textContent = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time";
  timer.classList.toggle("up", left === 0);
}

on("drawn", ({ now }) => {
  ahead = now - performance.now() / 1000;
  tick();
});
setInterval(tick, 500);
tick();
