// The game page: its modules, and tidying up after each drawing of the board.

import { board, on, tapState } from "./live/board.js";
import "./live/taps.js";
import "./live/fields.js";
import "./live/marks.js";
import "./live/stream.js";
import "./live/timer.js";
import "./live/tiles.js";
import "./live/keys.js";
import "./live/speech.js";
import "./live/display.js";
import "./live/attention.js";
import "./live/awake.js";
import "./map/touch.js";

const newest = () => board.querySelector(".told")?.id;
let shown = { told: newest(), panel: tapState().panel };

function keepInView() {
  const { unit } = tapState();
  const fleets = document.getElementById("fleets");
  const row = unit !== shown.unit && document.getElementById(`unit-${unit}`);
  if (row && fleets.scrollHeight > fleets.clientHeight) row.scrollIntoView({ block: "nearest" });
  // A request or a roll that waits comes first in the strip, and matters more than the chosen ship.
  const chip = board.querySelector('.switcher :is(.waiting, [aria-pressed="true"])');
  if (chip && chip.textContent !== shown.chip) chip.parentNode.scrollLeft = chip.offsetLeft - 80;
  shown = { ...shown, unit, chip: chip?.textContent };
}

on("drawn", ({ asked }) => {
  const { panel } = tapState();
  // Scrolling makes a browser lay the page out there and then, so it waits for the frame.
  requestAnimationFrame(() => {
    if (newest() !== shown.told && scrolled) document.getElementById("recent").scrollTop = 0;
    if (panel !== shown.panel && asked) window.scrollTo(0, 0);
    shown = { ...shown, told: newest(), panel };
    keepInView();
  });
});

let scrolled = false;
board.addEventListener("scroll", ({ target }) => {
  if (target.id === "recent") scrolled = target.scrollTop > 0;
}, true);

keepInView();
