// Telling a player that the game is waiting for them, and anyone what they have missed.

import { board, on, page, tapState } from "./board.js";

const ASK_EVERY_MS = 4000;
const NOTES_HZ = [660, 880];
const BUZZ_MS = [150, 80, 150];

const news = (query = "") => fetch(`${page.url}/news${query}`).then((answer) => answer.ok && answer.json()).catch(() => null);
const isOn = (alert) => localStorage.getItem(alert) === "on";

// A browser lets a page make sounds only if it has begun to during a tap.
let sound = null;
function readySound() {
  if (isOn("chime")) (sound ??= new AudioContext()).resume();
}

const ALERTS = {
  chime() {
    for (const [n, frequency] of sound ? NOTES_HZ.entries() : []) {
      const [note, level, start] = [new OscillatorNode(sound, { frequency }), new GainNode(sound), sound.currentTime + n * 0.18];
      level.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + 0.6);
      note.connect(level).connect(sound.destination);
      note.start(start);
      note.stop(start + 0.6);
    }
  },
  vibrate: () => navigator.vibrate?.(BUZZ_MS),
};

function showSwitches() {
  for (const button of board.querySelectorAll("[data-alert]")) {
    button.ariaPressed = String(isOn(button.dataset.alert));
    button.hidden = button.dataset.alert === "vibrate" && !navigator.vibrate;
  }
}

document.addEventListener("click", ({ target }) => {
  const alert = target.closest("[data-alert]")?.dataset.alert;
  if (alert) localStorage.setItem(alert, isOn(alert) ? "off" : "on");
  readySound();
  if (!alert) return;
  showSwitches();
  if (isOn(alert)) ALERTS[alert]();
});

let waitedFor = false;
function announce(now, { quietly }) {
  if (now && !waitedFor && !quietly) for (const alert of Object.keys(ALERTS).filter(isOn)) ALERTS[alert]();
  waitedFor = now;
  const name = tapState().name ?? document.getElementById("screen").dataset.name;
  const title = `${now ? "● Your turn · " : ""}${name} · Starboard`;
  if (title !== document.title) document.title = title;
}

// A page that is out of sight has hung up its stream.
setInterval(async () => {
  const told = document.hidden && document.getElementById("my-seat") && await news();
  if (told && document.hidden) announce(told.waited_for, { quietly: false });
}, ASK_EVERY_MS);

const SEEN = `seen:${page.url}`;
const missed = document.getElementById("missed");
const noteSeen = () => document.hidden || page.display || localStorage.setItem(SEEN, page.version);

async function catchUp() {
  const seen = localStorage.getItem(SEEN);
  noteSeen();
  const serial = page.serial;
  const told = seen !== null && !document.hidden && !page.display && await news(`?after=${seen}`);
  if (!told?.missed || page.serial !== serial) return;
  missed.innerHTML = told.missed;
  missed.hidden = false;
}

missed.addEventListener("click", ({ target }) => {
  if (target.closest("button")) missed.hidden = true;
});
on("tapped", () => { missed.hidden = true; });
document.addEventListener("visibilitychange", catchUp);

function drawn({ asked }) {
  announce(Boolean(tapState().waited_for), { quietly: asked });
  showSwitches();
}
on("drawn", (update) => {
  drawn(update);
  noteSeen();
});
drawn({ asked: true });
if (Number(localStorage.getItem(SEEN) ?? page.version) < page.version) catchUp();
else noteSeen();
