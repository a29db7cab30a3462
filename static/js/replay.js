// Steps, scrubs and plays without reloading. Every moment is still a page of its own.
// Controls move what is wanted, at once, and the drawing catches up.

import { draw } from "./map/view.js";

const PAUSES = { on: 1400, "round-on": 2500 };
const KEYS = { ArrowLeft: "back", ArrowRight: "on", PageUp: "round-back", PageDown: "round-on" };
const PATIENCE = 8000;
const RETRY = 1000;
const byId = (id) => document.getElementById(id);
const replay = byId("replay");

const lastStep = () => Number(byId("scrub").max);
const rounds = () => replay.dataset.rounds.split(" ").map(Number);
// Where each button leads from a place, which is a step or lies between two.
const MOVES = {
  back: (place) => (place > 0 ? Math.ceil(place) - 1 : undefined),
  on: (place) => (place < lastStep() ? Math.floor(place) + 1 : undefined),
  "round-back": (place) => rounds().findLast((step) => step < place),
  "round-on": (place) => rounds().find((step) => step > place),
};

function drawn() {
  const here = new URLSearchParams(replay.dataset.here);
  return { place: Number(replay.dataset.place), at: here.get("at"), sheet: here.get("sheet") ?? "" };
}

let wanted = drawn();
let catchingUp = null;
let playing = false;
let timer;

const address = ({ place, at, sheet }) =>
  `?${new URLSearchParams(at ? { at, sheet } : { step: place, sheet })}`;

function showWanted() {
  byId("scrub").value = Math.floor(wanted.place);
  byId("how-far").textContent = `${Math.floor(wanted.place)} of ${lastStep()}`;
  for (const [id, move] of Object.entries(MOVES)) {
    const place = move(wanted.place);
    byId(id).ariaDisabled = place === undefined ? true : null;
    if (place === undefined) byId(id).removeAttribute("href");
    else byId(id).href = address({ place, sheet: wanted.sheet });
  }
}

function redraw(page) {
  const focused = document.activeElement.id;
  for (const id of ["when", "moment"]) byId(id).replaceChildren(...page.getElementById(id).childNodes);
  Object.assign(replay.dataset, page.getElementById("replay").dataset);
  byId("scrub").max = page.getElementById("scrub").max;
  if (byId("branch")) byId("branch-at").value = page.getElementById("branch-at").value;
  draw();
  byId(focused)?.focus({ preventScroll: true });
  // Safari throws if the address changes too often, as it does under a dragging finger.
  try {
    history.replaceState(null, "", replay.dataset.here);
  } catch {}
}

async function fetched(query) {
  const answer = await fetch(query, { signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  // A refusal will not mend itself, and its own page says why.
  if (answer?.status >= 400 && answer.status < 500) return new Promise(() => location.assign(query));
  return answer?.ok && (await answer.text().catch(() => null));
}

// One request at a time. Of the moments asked for meanwhile, only the last is fetched.
async function catchUp() {
  replay.ariaBusy = true;
  let asked, html;
  while (!html || asked !== wanted) {
    html = await fetched(address((asked = wanted)));
    byId("lost").hidden = Boolean(html);
    if (html) redraw(new DOMParser().parseFromString(html, "text/html"));
    else await new Promise((resume) => setTimeout(resume, RETRY));
  }
  wanted = drawn();
  showWanted();
  replay.ariaBusy = catchingUp = null;
}

function want(change) {
  wanted = { ...wanted, ...change };
  showWanted();
  return (catchingUp ??= catchUp());
}

const goTo = (place) => (place === undefined ? catchingUp : want({ place, at: null }));
const next = () => MOVES[byId("pace").value](wanted.place);

function play(on) {
  playing = on;
  clearTimeout(timer);
  byId("play").textContent = on ? "Pause" : "Play";
  if (on) playOn(next() ?? 0);
}

async function playOn(place) {
  await goTo(place);
  clearTimeout(timer);
  if (next() === undefined) play(false);
  else if (playing) timer = setTimeout(() => playOn(next()), PAUSES[byId("pace").value]);
}

function step(id) {
  play(false);
  goTo(MOVES[id](wanted.place));
}

// A carrier's sheet leads to its groups' sheets just as it does on the game page.
const sheetOf = ({ dataset }) => dataset.sheet ?? JSON.parse(dataset.tap).set?.sheet;

replay.addEventListener("click", async (event) => {
  const control = event.target.closest(".transport a, [data-sheet], [data-tap]");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (control.id in MOVES) return step(control.id);
  if (sheetOf(control) === undefined) return;
  play(false);
  await want({ sheet: sheetOf(control) });
  document.querySelector(".past-sheet")?.scrollIntoView();
});

document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (!(event.key in KEYS) || modified || event.target.matches("input, select")) return;
  event.preventDefault();
  step(KEYS[event.key]);
});

byId("scrub").addEventListener("input", ({ target }) => {
  play(false);
  goTo(Number(target.value));
});

// "Here" is the moment that was asked for, whose version comes with its drawing.
byId("branch")?.addEventListener("submit", async (event) => {
  play(false);
  if (!catchingUp) return;
  event.preventDefault();
  await catchingUp;
  event.target.requestSubmit(event.submitter);
});

byId("play").addEventListener("click", () => play(!playing));
byId("play").hidden = byId("pace").hidden = false;
