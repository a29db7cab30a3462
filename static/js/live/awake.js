// Keeping the referee's screen and the TV on. Browsers allow it only over HTTPS, or on the server's own machine.

import { board, page } from "./board.js";

const TOLD = page.display ? "told-of-sleep:tv" : "told-of-sleep";
const READING_MS = 30_000;

function told() {
  localStorage.setItem(TOLD, "yes");
  document.body.classList.remove("may-sleep");
}

// A browser lets go of the lock whenever the page is out of sight. Safari wants a tap first.
let held = null;
async function stayAwake() {
  if (document.hidden || held?.released === false || !board.querySelector(".keep-awake")) return;
  held = await navigator.wakeLock?.request("screen").catch(() => null);
  document.body.classList.toggle("may-sleep", !held && !localStorage.getItem(TOLD));
  if (!held && page.display) setTimeout(told, READING_MS); // A TV has nothing to tap.
}

board.addEventListener("click", ({ target }) => (target.closest("[data-awake]") ? told() : stayAwake()));
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
