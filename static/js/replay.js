// Steps, scrubs and plays without reloading. Every moment is still a page of its own.

import { draw } from "./map/view.js";

const PAUSES = { on: 1400, "round-on": 2500 };
const KEYS = { ArrowLeft: "back", ArrowRight: "on", PageUp: "round-back", PageDown: "round-on" };
const REDRAWN = ["when", "how-far", "moment"];
const STEPS = Object.values(KEYS);
const byId = (id) => document.getElementById(id);

let wanted = null;
let fetching = false;
let playing = false;
let timer;

function redraw(page, scrubbing) {
  const focused = document.activeElement.id;
  for (const id of REDRAWN) byId(id).replaceChildren(...page.getElementById(id).childNodes);
  for (const id of STEPS) {
    for (const name of ["href", "aria-disabled"]) {
      const value = page.getElementById(id).getAttribute(name);
      if (value) byId(id).setAttribute(name, value);
      else byId(id).removeAttribute(name);
    }
  }
  for (const name of scrubbing ? ["max"] : ["max", "value"]) {
    byId("scrub")[name] = page.getElementById("scrub").getAttribute(name);
  }
  if (byId("branch-at")) byId("branch-at").value = page.getElementById("branch-at").value;
  draw();
  byId(focused)?.focus({ preventScroll: true });
  // Safari throws if the address changes too often, as it does under a dragging finger.
  try {
    history.replaceState(null, "", page.getElementById("replay").dataset.here);
  } catch {}
}

// One request at a time. Of the moments asked for meanwhile, only the last is fetched.
async function show(query) {
  wanted = query;
  if (fetching) return;
  fetching = true;
  byId("replay").ariaBusy = true;
  while (wanted) {
    const asked = wanted;
    wanted = null;
    const answer = await fetch(asked, { signal: AbortSignal.timeout(8000) }).catch(() => null);
    const html = answer?.ok && (await answer.text().catch(() => null));
    byId("lost").hidden = Boolean(html);
    if (html) redraw(new DOMParser().parseFromString(html, "text/html"), asked.includes("?step="));
    else play(false);
  }
  fetching = false;
  byId("replay").ariaBusy = false;
}

function play(on) {
  playing = on;
  clearTimeout(timer);
  byId("play").textContent = on ? "Pause" : "Play";
  if (on) playOn(byId("on").getAttribute("href") ? null : "?at=0");
}

async function playOn(from) {
  const pace = byId("pace").value;
  await show(from ?? byId(pace).getAttribute("href"));
  clearTimeout(timer);
  if (!byId(pace).getAttribute("href")) play(false);
  else if (playing) timer = setTimeout(playOn, PAUSES[pace]);
}

function withSheet(sheet) {
  const query = new URLSearchParams(location.search);
  query.set("sheet", sheet);
  return `?${query}`;
}

document.addEventListener("click", async (event) => {
  const control = event.target.closest(".transport a[href], a[data-step], [data-sheet]");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  play(false);
  await show(control.getAttribute("href") ?? withSheet(control.dataset.sheet));
  if (!STEPS.includes(control.id)) document.querySelector(".past-sheet")?.scrollIntoView();
});

document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (!(event.key in KEYS) || modified || event.target.matches("input, select")) return;
  event.preventDefault();
  byId(KEYS[event.key]).click();
});

byId("scrub").addEventListener("input", ({ target }) => {
  play(false);
  const sheet = new URLSearchParams(location.search).get("sheet") ?? "";
  show(`?${new URLSearchParams({ step: target.value, sheet })}`);
});

byId("play").addEventListener("click", () => play(!playing));
byId("play").hidden = byId("pace").hidden = false;
