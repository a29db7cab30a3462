// The keyboard: short cuts, arrows between controls, and where the focus goes after each drawing.

import { board, on } from "./board.js";

const CONTROLS = "button:enabled:not([aria-disabled]), a[href], input:not([type=hidden]), select, summary";
// The first of these that a panel has is the next thing to do. Dice need no focus: digits enter them.
const NEXT = [
  "#order input",
  ".choice.wanted > button:not(.dim)",
  ".targets.pick > button, .options > button, .missions > .wanted",
  ".body:not(:has(.pad)) + .foot > .primary:enabled:not([aria-disabled], [data-key=Escape])",
  "h1",
];
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_COST = 4;

const panel = () => board.querySelector(".panel");
const inSight = (element) => element.getClientRects().length > 0 && !element.closest("details:not([open]) > :not(summary)");
const controls = (part) => [...part.querySelectorAll(CONTROLS)].filter(inSight);
const nextThing = () => NEXT.map((selector) => [...panel().querySelectorAll(selector)].find(inSight)).find(Boolean);

// The nearest control that lies wholly that way. One in line wins over one off to the side.
function toward(from, [dx, dy]) {
  const here = from.getBoundingClientRect();
  const cost = (control) => {
    const there = control.getBoundingClientRect();
    const [right, left] = [there.left - here.right, here.left - there.right];
    const [below, above] = [there.top - here.bottom, here.top - there.bottom];
    const ahead = dx ? (dx > 0 ? right : left) : (dy > 0 ? below : above);
    const aside = dx ? Math.max(below, above) : Math.max(right, left);
    return ahead < -2 ? Infinity : ahead + SIDEWAYS_COST * Math.max(0, aside + 8);
  };
  // A list that scrolls is followed to its end before it is left.
  for (const part of [from.closest(".body, .fleets, .recent"), board].filter(Boolean)) {
    const costed = controls(part).map((control) => ({ control, cost: cost(control) }));
    const [best] = costed.filter((each) => each.cost < Infinity).sort((a, b) => a.cost - b.cost);
    if (best) return best.control;
  }
  return null;
}

function destination({ key, target }) {
  if (target.matches("select, #map, .body, .outcome") || (target.matches("input") && !WAYS[key]?.[1])) return null;
  if (key === "Home") return nextThing();
  if (key === "End") return controls(panel().querySelector(".foot") ?? panel()).at(-1);
  if (!WAYS[key]) return null;
  return target.matches(CONTROLS) ? toward(target, WAYS[key]) : controls(panel().querySelector(".body"))[0];
}

function shortCut({ key, target, ctrlKey, metaKey, shiftKey }) {
  if (target.matches("input, select") && key !== "Escape") return null;
  if (ctrlKey || metaKey) return key.toLowerCase() === "z" && document.getElementById(shiftKey ? "redo" : "undo");
  const dismiss = key === "Escape" && document.querySelector(".notice [data-dismiss]");
  return dismiss || board.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

let byKeyboard = false;
document.addEventListener("pointerdown", () => { byKeyboard = false; });

document.addEventListener("keydown", (event) => {
  // A tablet's own keyboard also sends keys, but only while a box is being typed in.
  byKeyboard ||= event.key === "Tab" || !event.target.matches("input");
  if (event.altKey || board.querySelector(".display")) return;
  // The focus moves on to the next ship's button, which a held key must not press.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  const button = !event.repeat && shortCut(event);
  const next = !(button || event.ctrlKey || event.metaKey || event.shiftKey) && destination(event);
  if (button || next) event.preventDefault();
  if (button && !button.closest("[inert]")) button.click();
  else if (next) next.focus();
});

const notices = document.getElementById("notices");
let beforeNotice = null;
notices.addEventListener("notice", () => {
  if (!byKeyboard || document.activeElement.matches("input, select")) return;
  beforeNotice = lastFocused;
  notices.lastElementChild.querySelector("[data-dismiss]").focus();
});
notices.addEventListener("dismissed", () => {
  if (byKeyboard) (beforeNotice?.isConnected ? beforeNotice : nextThing()).focus();
});
document.getElementById("skip")?.addEventListener("click", () => nextThing().focus());

// A panel that is on its way out cannot hold the focus, so the last control that did is noted.
let lastFocused = null;
board.addEventListener("focusin", ({ target }) => { lastFocused = target; });

let before = null;
on("drawing", () => {
  before = { panel: panel().id, wanted: lastFocused?.closest(".choice.wanted")?.ariaLabel };
});

on("drawn", ({ asked }) => {
  const heading = panel().querySelector("h1");
  const fresh = panel().id !== before.panel;
  if (asked && byKeyboard && !fresh && document.activeElement === document.body) lastFocused?.focus();
  const focused = document.activeElement;
  const lost = focused === document.body || focused.disabled;
  if (!asked || !byKeyboard) {
    // What came unasked must not put a new button under a key that is already on its way down.
    if (lost && (asked ? fresh : lastFocused && !lastFocused.isConnected)) heading?.focus({ preventScroll: true });
    return;
  }
  const answered = before.wanted && !focused.closest(".choice.wanted");
  if (focused.closest(".notice")) return;
  if (lost || answered || (fresh && !focused.matches("#undo, #redo"))) nextThing().focus();
});
