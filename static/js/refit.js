// A side's refit. A tap says how many are to be mended, never "one more", and has a key of its own,
// so it is right however late or often it arrives. The server's drawing waits until all are in.

import { askedOnSheet, chosenIn, mark, markSheets } from "./refit_marks.js";
import { insist, parsed, reasonIn, refuse, stillness } from "./sending.js";
import { watch } from "./watching.js";

const MOST_AT_ONCE = 100;
const DOUBLE_TAP_MS = 500;
const KEPT = `refit:${location.pathname}`;

const dockyard = () => document.getElementById("dockyard");
const stage = ({ dataset }) => `${dataset.after}/${dataset.fighting}`;
const waiting = JSON.parse(sessionStorage.getItem(KEPT)) ?? [];
const keep = () => sessionStorage.setItem(KEPT, JSON.stringify(waiting));
let sending = false;

function request(taps, revision) {
  const headers = { "Content-Type": "application/json", "HX-Request": "true" };
  return [location.pathname, { method: "POST", headers, body: JSON.stringify({ taps, revision }) }];
}

function draw(fresh) {
  if (stage(fresh) !== stage(dockyard())) return location.reload();
  const focused = document.activeElement.id;
  dockyard().replaceWith(fresh);
  markSheets();
  return document.getElementById(focused)?.focus({ preventScroll: true });
}

async function send() {
  sending = true;
  let fresh = null;
  while (waiting.length) {
    const taps = waiting.slice(0, MOST_AT_ONCE);
    const answer = await insist(() => request(taps));
    waiting.splice(0, taps.length);
    keep();
    fresh = answer.response.ok ? parsed(answer.text).getElementById("dockyard") : null;
    const refusal = fresh ? fresh.dataset.refusal : reasonIn(answer);
    if (refusal) refuse(refusal);
    await stillness();
  }
  sending = false;
  if (fresh) draw(fresh);
  else dockyard().ariaBusy = null;
}

function tap(command) {
  const { side, after } = dockyard().dataset;
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  waiting.push({ key, command: { ...command, side, after: Number(after) } });
  keep();
  refuse("");
  dockyard().ariaBusy = "true";
  if (!sending) send();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-tap]") ?? askedOnSheet(event);
  if (!button) return;
  const command = JSON.parse(button.dataset.tap);
  if (button.dataset.box) {
    const [row, box] = [button.parentNode, Number(button.dataset.box)];
    command.count = chosenIn(row) === box ? box - 1 : box;
    mark(row, command.count);
  } else if (command.type === "mend") {
    for (const row of button.closest(".berth").querySelectorAll(".mending")) mark(row, command.count ?? Infinity);
  } else {
    button.dataset.waiting = "…";
  }
  tap(command);
});

// The same form again, before its answer is in, is impatience and not a second ship.
let submitted = { command: "", at: 0 };
document.addEventListener("submit", (event) => {
  event.preventDefault();
  const command = { ...JSON.parse(event.target.dataset.tap), ...Object.fromEntries(new FormData(event.target)) };
  const soon = sending || event.timeStamp < submitted.at + DOUBLE_TAP_MS;
  if (soon && JSON.stringify(command) === submitted.command) return;
  submitted = { command: JSON.stringify(command), at: event.timeStamp };
  tap(command);
});

markSheets();
if (waiting.length) send();
// What the referee or a team-mate does shows within a few seconds.
watch(
  () => request([], Number(dockyard().dataset.revision)),
  () => !sending && dockyard(),
  (page) => {
    const fresh = page.getElementById("dockyard");
    if (fresh.querySelector("#left")?.textContent !== document.getElementById("left")?.textContent) refuse("");
    draw(fresh);
  },
);
