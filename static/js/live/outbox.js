// The one way out for commands: in order, each with its key, and kept until the server has answered.

import { emit, on, page, randomId } from "./board.js";
import { made, setChoices } from "./choices.js";

const ANSWER_MS = 5000;
const RETRY_MS = [300, 700, 1500, 3000];
const SLOW_MS = 1500;
const MOST_TAPS = 50;
const MOST_CHOICE_POSTS = 2;
const KEPT = `tap:${page.url}:`;

const banner = document.getElementById("outbox");
const pageId = randomId();

// A browser that will not store them still sends them.
function stored(work) {
  try {
    return work(localStorage);
  } catch {
    return null;
  }
}

// Those of an earlier visit come first. They were made on another board, so they have no serial here.
// A display leaves them alone, or the whole room would read their refusals.
export const waiting = (stored((storage) => Object.keys(storage)
  .filter((name) => name.startsWith(KEPT) && !page.display)
  .map((name) => JSON.parse(storage[name]))) ?? [])
  .sort((a, b) => a.time - b.time || a.serial - b.serial)
  .map((tap) => ({ ...tap, serial: 0 }));

let sending = null;
let retry = null;
let failures = 0;
let trouble = null;
let oneByOne = false;
let choicePosts = 0;
let told = 0;
let slow = null;

// A screen reader would say the same words again at each try.
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function showBanner() {
  clearTimeout(slow);
  const waited = waiting.length ? Date.now() - waiting[0].time : 0;
  if (waiting.length && waited < SLOW_MS) slow = setTimeout(showBanner, SLOW_MS - waited);
  if (!waiting.length) trouble = null;
  banner.hidden = !trouble && waited < SLOW_MS;
  banner.classList.toggle("troubled", Boolean(trouble));
  write(banner.querySelector("strong"), `${waiting.length} ${waiting.length === 1 ? "tap is" : "taps are"} waiting.`);
  write(banner.querySelector("span"), trouble ? `${trouble} Trying again.` : "The link is slow.");
}

function forget(tap) {
  waiting.splice(waiting.indexOf(tap), 1);
  stored((storage) => storage.removeItem(KEPT + tap.key));
}

// This browser's link has been replaced. Its taps must not wait for whoever is given the next one.
export function shutOut() {
  [...waiting].forEach(forget);
  location.reload();
}

export function enqueue(tap) {
  const kept = { ...tap, key: `${pageId}:${tap.serial}`, time: Date.now() };
  waiting.push(kept);
  stored((storage) => storage.setItem(KEPT + kept.key, JSON.stringify(kept)));
  showBanner();
  return kept;
}

// An answer comes by the stream or by the post, whichever is first. It is blank, or a refusal.
export function settle(answers) {
  for (const tap of waiting.filter(({ key }) => key in answers)) {
    const refusal = answers[tap.key];
    forget(tap);
    if (refusal && tap.serial && tap.serial === page.serial) setChoices(tap.choices);
    emit("answered", { tap, refusal });
  }
  // A post that is stuck must not hold up those after it, once the stream has answered for it.
  if (sending?.taps.every((tap) => !waiting.includes(tap))) sending.control.abort();
  if (!waiting.length) stopPausing();
  showBanner();
}

// The choices go back to what they were, under a serial that no post still on its way can outrank.
function withdraw(taps, why) {
  taps.forEach(forget);
  if (taps[0]?.serial && !waiting.length) setChoices(taps[0].choices);
  page.serial += 1;
  for (const tap of taps) emit("answered", { tap, ...why });
}

async function post(taps, signal) {
  const body = {
    screen: page.screen,
    serial: taps.length < waiting.length ? taps.at(-1).serial : page.serial,
    choices: waiting[taps.length]?.choices ?? made,
    taps: taps.map(({ time, local, ...tap }) => ({ ...tap, waited: (Date.now() - time) / 1000 })),
  };
  told = Math.max(told, body.serial);
  const headers = { "Content-Type": "application/json", "HX-Request": "true" };
  const response = await fetch(`${page.url}/taps`, { method: "POST", headers, body: JSON.stringify(body), signal });
  const json = response.headers.get("content-type")?.includes("json"); // A proxy's own errors are not.
  if (json && response.status === 404) shutOut();
  const answer = json ? await response.json() : { detail: `The server failed, with error ${response.status}.` };
  if (answer.answers && !answer.detail) emit("posted", { following: answer.following, screen: body.screen, serial: body.serial });
  return { status: response.status, ...answer };
}

async function sendTaps() {
  const [taps, control] = [waiting.slice(0, oneByOne ? 1 : MOST_TAPS), new AbortController()];
  const timer = setTimeout(() => control.abort(), ANSWER_MS);
  sending = { taps, control };
  const { status, answers, detail } = await post(taps, control.signal).catch(() => ({}));
  clearTimeout(timer);
  sending = null;
  settle(answers ?? {});
  const unread = !answers && [400, 403, 413, 422].includes(status);
  if (unread && taps.length === 1 && waiting.includes(taps[0])) withdraw(taps, { sentence: detail });
  oneByOne = (oneByOne || unread) && waiting.length > 0;
  if (!answers) told = 0; // The choices that went with it may not have arrived.
  const failed = !unread && taps.some((tap) => waiting.includes(tap));
  trouble = failed ? detail || "The server cannot be reached." : null;
  failures = failed ? failures + 1 : 0;
  showBanner();
  if (failed && control.signal.reason !== "again") retry = setTimeout(sendNow, RETRY_MS[Math.min(failures, RETRY_MS.length) - 1]);
  else send();
}

// Choices alone do not wait for one another, since only the newest counts.
async function sendChoices() {
  const [screen, control] = [page.screen, new AbortController()];
  const timer = setTimeout(() => control.abort(), ANSWER_MS);
  choicePosts += 1;
  const { status, detail } = await post([], control.signal).catch(() => ({}));
  clearTimeout(timer);
  choicePosts -= 1;
  if ([413, 422].includes(status)) emit("unreadable", { sentence: detail });
  else if (status !== 200 && screen === page.screen) emit("unheard");
  send();
}

export function send() {
  if (waiting.length) {
    if (!sending && !retry) sendTaps();
  } else if (page.screen && Math.max(told, page.drawn) < page.serial && choicePosts < MOST_CHOICE_POSTS) {
    sendChoices();
  }
}

function stopPausing() {
  clearTimeout(retry);
  retry = null;
}

function sendNow() {
  stopPausing();
  send();
}

// A new stream knows only the choices that it was opened with.
on("connected", ({ serial }) => {
  told = serial;
  sendNow();
});

banner.querySelector("[data-resend]").addEventListener("click", () => {
  sending?.control.abort("again");
  sendNow();
});

banner.querySelector("[data-give-up]").addEventListener("click", () => {
  sending?.control.abort();
  withdraw([...waiting], { sentence: "It may or may not have been saved. The log will show.", unknown: true });
  showBanner();
  sendNow();
});

showBanner();
send();
