// Following the game's stream of updates, and saying so when it has gone quiet.

import { board, emit, on, page, randomId } from "./board.js";
import { made } from "./choices.js";
import { send, settle, shutOut, waiting } from "./outbox.js";
import { apply } from "./regions.js";

const SILENCE_MS = 7000;
const CONNECT_MS = 4000;
const WHOLE_BOARD_MS = 20_000;
const RETRY_MS = 700;
const OVERDUE_MS = 3000;
const LIFTING_MS = 60;
const LONGEST_HOLD_MS = 2000;

let stream = null;
let watchdog = null;
let overdue = null;
let updates = [];
let drawing = false;
let fingerDown = null;

async function draw() {
  if (drawing || fingerDown || !updates.length) return;
  drawing = true;
  const [batch, before] = [updates.splice(0), page.drawn];
  const { version, at, serial, now } = batch.at(-1);
  for (const { answers } of batch) settle(answers);
  Object.assign(page, { version, at, drawn: serial });
  emit("drawing");
  try {
    for (const update of batch) await apply(update);
  } catch (error) {
    connect(); // A new stream begins with the whole board.
    throw error;
  } finally {
    drawing = false;
  }
  const changed = batch.flatMap(({ html, order }) => [...Object.keys(html), ...Object.keys(order)]);
  emit("drawn", { asked: serial > before, changed, now });
  send();
  draw();
}

function wait(ms, then) {
  clearTimeout(watchdog);
  watchdog = setTimeout(then, ms);
}

function alive() {
  document.body.classList.remove("offline");
  wait(SILENCE_MS, lost);
}

function hangUp() {
  stream?.close();
  page.screen = undefined;
  clearTimeout(watchdog);
  clearTimeout(overdue);
}

async function lost() {
  const turnedAway = stream.readyState === EventSource.CLOSED;
  hangUp();
  document.body.classList.add("offline");
  wait(RETRY_MS, connect);
  // A stream that the server turned away, rather than lost, may mean that the link was replaced.
  const answer = turnedAway && await fetch(page.url).catch(() => null);
  if (answer?.status === 404) location.reload();
}

// iOS ends a stream without an error when the screen locks, so silence counts as one too.
function connect() {
  hangUp();
  if (document.hidden) return; // A browser has only six connections for each host.
  // What is still in the outbox has not happened yet.
  const next = waiting.find((tap) => tap.serial);
  const serial = next ? next.serial - 1 : page.serial;
  const screen = randomId();
  const asked = { screen, serial, choices: JSON.stringify(next?.choices ?? made), display: page.display, has: page.has };
  stream = new EventSource(`${page.url}/events?${new URLSearchParams(asked)}`);
  // Nothing is heard until all of the first update is in, which for a large game can take long.
  stream.addEventListener("open", () => wait(WHOLE_BOARD_MS, lost));
  stream.addEventListener("update", ({ data }) => {
    const update = JSON.parse(data);
    if (Object.keys(update.html).length) page.has = "";
    alive();
    updates.push(update);
    if (page.screen !== screen) {
      page.screen = screen;
      emit("connected", { serial });
    }
    if (update.serial >= awaited) clearTimeout(overdue);
    heardOf = update.serial;
    draw();
  });
  stream.addEventListener("heartbeat", alive);
  stream.addEventListener("revoked", shutOut);
  stream.addEventListener("error", lost);
  wait(document.body.classList.contains("offline") ? CONNECT_MS : SILENCE_MS, lost);
}

// A post that gets through when its update does not shows that the stream is dead.
let [awaited, heardOf] = [0, 0];
on("posted", ({ following, screen, serial }) => {
  if (!screen || screen !== page.screen) return;
  if (!following) {
    connect();
  } else if (serial > heardOf) {
    awaited = serial;
    clearTimeout(overdue);
    overdue = setTimeout(connect, OVERDUE_MS);
  }
});

on("unheard", lost);

// An update waits until the finger has lifted, and its tap has been taken.
function holdFor(ms) {
  clearTimeout(fingerDown);
  fingerDown = setTimeout(() => {
    fingerDown = null;
    draw();
  }, ms);
}
board.addEventListener("pointerdown", () => holdFor(LONGEST_HOLD_MS));
board.addEventListener("pointermove", ({ buttons }) => fingerDown && buttons && holdFor(LONGEST_HOLD_MS));
for (const [name, ms] of [["pointerup", LIFTING_MS], ["pointercancel", 0], ["click", 0]]) {
  document.addEventListener(name, () => fingerDown && holdFor(ms), true);
}

document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);
window.addEventListener("pagehide", hangUp);
window.addEventListener("pageshow", (event) => event.persisted && connect());
connect();
