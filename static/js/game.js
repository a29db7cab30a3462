// The game page: its modules, and tidying up after each drawing of the board.

import { board, on } from "./board.js";
import "./taps.js";
import "./fields.js";
import "./live.js";
import "./timer.js";
import "./tiles.js";
import "./keys.js";
import "./speech.js";
import "./display.js";
import "./map/touch.js";

let shown = { acting: null, told: board.querySelector(".told.latest")?.id, panel: board.querySelector(".panel").id };

function keepInView() {
  const acting = board.querySelector(".unit.acting");
  const fleets = document.getElementById("fleets");
  const scrolls = fleets.scrollHeight > fleets.clientHeight;
  if (acting && acting.id !== shown.acting && scrolls) acting.scrollIntoView({ block: "nearest" });
  shown.acting = acting?.id;
  const chip = board.querySelector('.switcher [aria-pressed="true"]');
  if (chip && chip.textContent !== shown.chip) chip.parentNode.scrollLeft = chip.offsetLeft - 80;
  shown.chip = chip?.textContent;
}

// Only the next tap clears a refusal. A redrawing that nobody asked for leaves it as it is.
on("before:swap", (ctx) => {
  const unasked = Boolean(ctx.background || (ctx.field && ctx.request.method === "GET"));
  document.getElementById("notices").toggleAttribute("hx-morph-skip", unasked);
});

on("after:swap", (ctx) => {
  const panel = board.querySelector(".panel");
  const told = board.querySelector(".told.latest");
  if (told?.id !== shown.told) document.getElementById("recent").scrollTop = 0;
  if (panel.id !== shown.panel && !ctx.background) window.scrollTo(0, 0);
  shown = { ...shown, told: told?.id, panel: panel.id };
  document.title = `${document.getElementById("screen").dataset.name} · Starboard`;
  keepInView();
});

keepInView();
