// Showing each tap at once. These marks lie over the server's drawing until it includes that tap.

import { board, on, page, tapState } from "./board.js";
import { choices, withItem } from "./choices.js";
import { waiting } from "./outbox.js";
import { leaving, unseen } from "./taps.js";

let undo = [];

function mark(element, property, value) {
  const was = element[property];
  element[property] = value;
  undo.push(() => { if (element[property] === value) element[property] = was; });
}

function addClass(element, name) {
  if (!element || element.classList.contains(name)) return;
  element.classList.add(name);
  undo.push(() => element.classList.remove(name));
}

function light(button, { toggle }) {
  const state = button.role === "switch" ? "ariaChecked" : "ariaPressed";
  if (button[state] === null) return;
  const flips = toggle || "alone" in button.dataset;
  const name = button.closest("[data-group]")?.dataset.group;
  const within = name ? `[data-group="${name}"]` : null;
  const groups = within ? board.querySelectorAll(within) : [button.closest(".choice, .switch, .switcher, .keys")];
  const lit = !flips || button[state] !== "true";
  for (const group of flips && !name ? [] : groups) {
    for (const other of group?.querySelectorAll('[aria-pressed="true"]') ?? []) mark(other, "ariaPressed", "false");
  }
  mark(button, state, String(lit));
}

function step(button) {
  const shown = button.parentElement.querySelector("input, output");
  const next = Math.round((Number(shown.value) + Number(button.dataset.step)) * 10) / 10;
  if (next >= Number(shown.dataset.least ?? 0)) mark(shown, "value", String(next));
}

// A later tap that sets the list, as typing in the field does, has this one in it already.
function echo({ meaning, control, serial }) {
  const list = meaning.append?.[0] ?? meaning.drop;
  const field = board.querySelector(`[data-echo="${CSS.escape(list)}"]`);
  if (!field || unseen.some((later) => later.serial > serial && list in (later.meaning.set ?? {}))) return;
  mark(field, "value", withItem(field.value, "drops" in control.dataset ? {} : meaning).join(", "));
}

// Gives whether the handful is now all in.
function showDice(faces) {
  const slots = [...board.querySelectorAll(".slots .die")];
  let entered = slots.filter((slot) => !slot.matches(".empty")).length;
  let wanted = Number(board.querySelector(".pad")?.dataset.wanted);
  for (const face of faces) {
    const slot = slots[face ? entered : entered - 1];
    if (slot) {
      mark(slot, "textContent", face);
      mark(slot, "className", face ? "die" : "die empty");
    }
    const by = face ? 1 : -Math.min(1, entered);
    [entered, wanted] = [entered + by, wanted - by];
  }
  return wanted <= 0;
}

function showRows(state) {
  const own = choices();
  const { unit, target } = leaving() ? { unit: own.unit ?? state.unit, target: own.target } : state;
  for (const [name, id] of Object.entries({ acting: unit, targeted: target, shown: own.sheet })) {
    addClass(document.getElementById(`unit-${id}`)?.querySelector("[data-piece]")?.parentElement, name);
  }
}

function wipe() {
  for (const back of undo.reverse()) back();
  undo = [];
}

function show() {
  wipe();
  const [state, faces] = [tapState(), []];
  for (const { meaning, source, control, panel, sent, serial } of unseen) {
    const same = control?.isConnected && control.dataset.tap === source;
    if (!same || (control.closest(".panel") && panel !== state.panel) || !control.matches("button")) continue;
    if (sent || meaning.leaves) addClass(control, "on-its-way");
    if (meaning.append || meaning.drop) echo({ meaning, control, serial });
    if (control.dataset.step) step(control);
    if ("face" in control.dataset) faces.push(control.dataset.face);
    light(control, meaning);
  }
  showRows(state);
  const behind = page.drawn < page.serial || waiting.length > 0;
  // A panel that is about to go takes no more taps: they would be meant for the next one.
  const going = leaving() || (faces.length > 0 && showDice(faces));
  const panel = board.querySelector(".desk .panel");
  if (going && panel) {
    addClass(panel, "going");
    for (const part of panel.querySelectorAll(".body, .foot, .heading > button")) mark(part, "inert", true);
  }
  board.ariaBusy = String(behind);
}

on("drawing", wipe);
for (const name of ["tapped", "drawn", "answered"]) on(name, show);
show();
