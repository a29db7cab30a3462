// Following the game's event stream, and saying so when it has gone quiet.

import { board, busy, screen } from "./board.js";

const SILENCE_MS = 7000;
const CONNECT_MS = 1800;
const RETRY_MS = 700;

let stream = null;
let watchdog = null;
let latest = 0;
let stale = false;
let fingerDown = false;

function catchUp() {
  if (busy() || fingerDown || !(stale || latest > Number(screen().dataset.version))) return;
  latest = 0; // If this fails, the next heartbeat asks again.
  stale = false;
  htmx.ajax("GET", location.pathname + location.search, { source: screen(), background: true });
}

function heard(event) {
  document.body.classList.remove("offline");
  wait(SILENCE_MS, lost);
  latest = Number(event.data);
  stale ||= event.type === "room";
  catchUp();
}

function wait(ms, then) {
  clearTimeout(watchdog);
  watchdog = setTimeout(then, ms);
}

function hangUp() {
  stream?.close();
  clearTimeout(watchdog);
}

function lost() {
  // A stream that the server turned away, rather than lost, may mean that the link was replaced.
  if (stream.readyState === EventSource.CLOSED) {
    stale = true;
    catchUp();
  }
  hangUp();
  document.body.classList.add("offline");
  wait(RETRY_MS, connect);
}

// iOS ends a stream without an error when the screen locks, so silence counts as one too.
function connect() {
  hangUp();
  if (document.hidden) return; // A browser has only six connections for each host.
  stale = true; // Seats and the timer may have changed meanwhile, with no new version.
  stream = new EventSource(board.dataset.events);
  for (const name of ["changed", "heartbeat", "room"]) stream.addEventListener(name, heard);
  stream.addEventListener("revoked", () => location.reload());
  stream.addEventListener("error", lost);
  wait(document.body.classList.contains("offline") ? CONNECT_MS : SILENCE_MS, lost);
}

// An update from elsewhere waits until the finger has lifted, and its tap has been sent.
board.addEventListener("pointerdown", () => { fingerDown = true; });
for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, () => setTimeout(() => { fingerDown = false; catchUp(); }, 100));
}
board.addEventListener("idle", catchUp);
document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);
window.addEventListener("pagehide", hangUp);
window.addEventListener("pageshow", (event) => event.persisted && connect());
document.addEventListener("DOMContentLoaded", connect); // By then, htmx is there too.
