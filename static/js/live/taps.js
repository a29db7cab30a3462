// What a tap means is in its control's `data-tap`, which app/web/render/controls.py writes.

import { board, emit, on, page, tapState, words } from "./board.js";
import { asShown, changed, choices, setChoices } from "./choices.js";
import { clearNotices, noticeOf, notify, readNotices } from "./notices.js";
import { enqueue, send, waiting } from "./outbox.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 30;
const TYPING_MS = 250;

// The taps that the board does not include yet.
export let unseen = [];
export const leaving = () => unseen.some(({ meaning }) => meaning.leaves);

const meaningOf = (control) => JSON.parse(control.dataset.tap);
const isCommand = (meaning) => Boolean(meaning.command || meaning.action || meaning.arrange);

function labelOf(control, panel) {
  const own = control?.ariaLabel || words(control?.closest("label")?.firstChild ?? control);
  const heading = panel && words(panel.querySelector("h1"));
  const label = [own.replace(/ →$/, ""), heading && `(${heading})`].filter(Boolean).join(" ");
  return [...label].slice(0, 200).join("");
}

// The field that this touch has just saved by leaving it.
let leftField = null;
let typing = null;

// `control` is what was touched, and `fields` are its form's. A tap on the map has neither.
export function tap(meaning, { control, fields = [], form, onPanel, typed, label } = {}) {
  const panel = control?.closest(".panel");
  const before = panel || onPanel ? asShown() : choices();
  const gives = isCommand(meaning);
  const set = gives ? meaning.set : { ...meaning.set, ...Object.fromEntries(fields) };
  const entry = { meaning, serial: page.serial += 1, source: control?.dataset.tap, control, panel: tapState().panel };
  setChoices(changed(before, { ...meaning, set }));
  if (gives) {
    const { command, action, arrange, bound } = meaning;
    const reason = panel?.querySelector("#reason");
    const lit = meaning.sets && [[`f.${meaning.sets}`, String(control.ariaPressed !== "true")]];
    entry.sent = enqueue({
      serial: entry.serial,
      command,
      action,
      arrange,
      bound,
      fields: [...fields, ...(lit || []), ...(reason?.value && !arrange ? [["f.reason", reason.value]] : [])],
      label: label ?? labelOf(control, panel),
      panel: entry.panel,
      choices: before,
      at: page.at,
      seen: page.version,
      // An undo is for the tap before it, so it must not reach further back if that is refused.
      needs: (command?.type === "undo" ? waiting.at(-1) : leftField)?.key,
      local: { then: { set: meaning.set, clear: meaning.clear, leaves: meaning.leaves }, isField: control?.matches("input, textarea, select") },
    });
    emit("sent", { sent: entry.sent, typedIn: [...(form?.querySelectorAll("input[id]") ?? [control]), reason], form });
  }
  unseen.push(entry);
  emit("tapped");
  clearTimeout(typing);
  if (typed) typing = setTimeout(send, TYPING_MS);
  else send();
  return entry.sent;
}

// A refusal stays until a tap that was made after it could be read.
let touching = false;
let refusedInThisTouch = false;
let seenNotices = [];
function newGesture({ type, target }) {
  [leftField, refusedInThisTouch, touching] = [null, false, type === "pointerdown"];
  if (!target.closest(".alerts")) seenNotices = readNotices();
}
document.addEventListener("pointerdown", newGesture, true);
document.addEventListener("keydown", newGesture, true);
on("tapped", () => clearNotices(seenNotices.splice(0)));

// A finger that bounces lands on the same button, on one that has just been drawn in its place, or on
// one that a notice was hiding. Only dice, steppers and the like are meant to be tapped that fast.
let last = null;
function bounced({ timeStamp: time, clientX: x, clientY: y }, button) {
  const now = { time, x, y, button, source: button.dataset.tap, panel: tapState().panel, drawn: page.drawn, alert: button.closest(".alerts") };
  const near = last && time - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PX;
  if (near) {
    const again = now.source === last.source && now.panel === last.panel && (now.source || button === last.button);
    if (again ? !("repeats" in button.dataset) : now.drawn !== last.drawn || last.alert) return true;
  }
  last = now;
  return false;
}

// A row of the referee's fleet list aims at its unit, turns to it, or opens its sheet.
export function meaningOfPiece(id, { targets, playable } = tapState()) {
  const own = choices();
  const unit = (leaving() ? own.unit : tapState().unit) ?? null;
  const { x, y } = asShown(); // A move that comes before the attack.
  if (targets.includes(id)) return { set: { unit, target: id, anyway: own.anyway, x, y }, clear: "all", leaves: true };
  if (playable.includes(id)) return { set: { unit: id }, clear: "all", leaves: true };
  return { set: { sheet: id }, clear: "overlays", leaves: true };
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("#board button, .alerts button");
  if (!button) return;
  // Safari does not move the focus to a button, so a field would not be saved before it.
  if (document.activeElement.matches("#board :is(input, textarea)[data-tap]") && event.detail) document.activeElement.blur();
  const idle = button.ariaDisabled === "true" && !unseen.length;
  if (idle || refusedInThisTouch || (event.detail && bounced(event, button))) {
    event.preventDefault();
    event.stopPropagation();
  } else if (button.dataset.tap) {
    event.preventDefault();
    tap(meaningOf(button), { control: button });
  } else if (button.dataset.piece) {
    tap(meaningOfPiece(button.dataset.piece), { control: button });
  }
}, true);

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.tap && !form.closest(".notice")) return;
  event.preventDefault();
  if (!form.dataset.tap) return;
  const fields = [...new FormData(form), ...(submitter?.name ? [[submitter.name, submitter.value]] : [])];
  const notice = form.closest(".notice");
  // An overruled tap goes on to wherever the refused one would have.
  tap({ ...meaningOf(form), ...notice?.refused.local.then }, { control: submitter ?? form, fields, form, label: notice?.refused.label });
  if (notice) clearNotices([notice]);
});

for (const name of ["input", "change"]) {
  board.addEventListener(name, ({ target }) => {
    if (!target.dataset.tap) return;
    const meaning = meaningOf(target);
    const typed = target.matches("input") && !isCommand(meaning);
    if (typed !== (name === "input")) return;
    const sent = tap(meaning, { control: target, fields: [[target.name, target.value]], typed });
    if (touching && target.matches("input, textarea")) leftField = sent;
  });
}

on("answered", ({ tap: sent, refusal, sentence, unknown }) => {
  if (!refusal && !sentence) return;
  // This was held back for a tap that was refused, and that refusal is the one to read.
  if (unknown || !(sent.needs && noticeOf(sent.needs))) notify(sent, { refusal, sentence, unknown });
  refusedInThisTouch ||= sent === leftField;
  unseen = unseen.filter((entry) => entry.sent !== sent);
  if (sent.local.isField && sent.serial && sent.serial < page.serial) {
    setChoices(sent.choices);
    page.serial += 1;
    send();
  }
  emit("tapped");
});

on("unreadable", ({ sentence }) => {
  notify({}, { sentence });
  tap({ clear: "all" });
});

on("drawing", () => {
  unseen = unseen.filter(({ serial, sent }) => serial > page.drawn || waiting.includes(sent));
});
