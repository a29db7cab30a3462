// The editors of designs, fleets and scenarios.
//
// Typing only asks for a preview. A tap that changes the rows is sent with the form as it then was,
// and with every edit made after it, in order. The server's drawing replaces the form only if it
// holds them all, and otherwise the longer list is sent. So a late answer overwrites nothing.

import { insist, pause, reasonIn, refuse, stillness } from "./sending.js";
import { picks, restorePicks } from "./shipyard/picks.js";
import { canUndo, remember, restate, stepBack } from "./shipyard/undo.js";

const byId = (id) => document.getElementById(id);
const editor = byId("editor");
const page = Math.random().toString(36).slice(2);

let before = null; // The form's fields at the first tap that is still waiting.
let edits = [];
let changes = 0;
let saves = 0;
let leaving = false;
let drawing = false; // A field that loses the cursor to a redraw says that it has changed.

// What was true of the last answer, such as "Saved", is not known of what has changed since.
function markBehind() {
  editor.ariaBusy = "true";
  byId("save").textContent = edits.at(-1)?.startsWith("save") ? "Saving…" : "Save";
  for (const uses of editor.querySelectorAll("#uses, #playing")) uses.inert = true;
}

const isSave = (edit) => edit.startsWith("save");

// As it would be sent, so that going back to it needs none of the answers that are on their way.
const draftNow = () => ({ fields: before ?? new FormData(byId("draft")), edits: edits.filter((edit) => !isSave(edit)) });

// Until an undo is drawn, the rows on the screen are not the ones that a tap would be applied to.
function showUndo(waiting) {
  byId("undo").ariaDisabled = canUndo() ? null : "true";
  if (waiting === undefined) return;
  for (const part of editor.querySelectorAll("#draft, #draft-map")) part.inert = waiting;
}

function undo() {
  if (!canUndo()) return;
  const earlier = stepBack();
  [before, edits] = [earlier.fields, [...earlier.edits]];
  showUndo(true);
  changed("");
}

export function changed(edit, delay = 0) {
  if (before) edits.push(edit);
  if (edit && !isSave(edit)) remember(draftNow());
  showUndo();
  changes++;
  const idle = editor.ariaBusy !== "true";
  markBehind();
  if (idle) pause(delay).then(catchUp);
}

function request() {
  const body = new URLSearchParams(before ?? new FormData(byId("draft")));
  for (const edit of edits) body.append("do", edit);
  const url = before ? "/shipyard/draft" : "/shipyard/preview";
  return [url, { method: "POST", body, headers: { "HX-Request": "true" } }];
}

async function catchUp() {
  let sent;
  while (sent !== changes) {
    let redraws;
    const answer = await insist(() => {
      [sent, redraws] = [changes, Boolean(before)];
      return request();
    });
    const address = answer.response.headers.get("HX-Replace-Url");
    if (address) history.replaceState(null, "", address);
    await stillness();
    if (before && sent !== changes) continue;
    const taps = editor.querySelectorAll("[data-waiting]");
    [before, edits] = [null, []];
    for (const button of taps) button.removeAttribute("data-waiting");
    if (!answer.response.ok) {
      const undone = redraws ? "The form is as it was before your last taps. " : "";
      refuse(`${reasonIn(answer)} ${undone}What you typed is still here.`);
      byId("save").textContent = "Save";
      byId("tray").dataset.unsaved = "";
      restate(draftNow());
      showUndo(false);
      continue;
    }
    refuse("");
    drawing = true;
    if (redraws) redraw(answer.text);
    else morph(byId("live"), answer.text);
    drawing = false;
    restate(draftNow());
    showUndo(false);
    editor.dispatchEvent(new CustomEvent("drawn", { detail: { redraws } }));
    if (sent !== changes) markBehind();
  }
  editor.ariaBusy = null;
}

const morph = (target, text) => htmx.swap({ target, text, swap: "innerMorph", sourceElement: target });

// Where a field is now, given the rows that have moved. Null, if its row has gone.
function renamed(name, moved) {
  const [, prefix, path] = name.match(/^(\w+\.)(.*)/);
  const row = Object.keys(moved).findLast((was) => path.startsWith(was));
  if (row === undefined) return name;
  return moved[row] && prefix + moved[row] + path.slice(row.length);
}

function redraw(text) {
  const { name, type, value, selectionStart, selectionEnd } = document.activeElement;
  const picked = picks();
  morph(editor, text);
  const fields = [...byId("draft").elements];
  const moved = JSON.parse(byId("draft").dataset.moved);
  const now = (was) => fields.filter((field) => field.name === renamed(was, moved));

  // A morph leaves alone what has been typed or ticked, which may now be in another row's field.
  for (const field of fields) {
    if (field.type === "checkbox") field.checked = field.defaultChecked;
    else if (field.options) field.selectedIndex = Math.max(0, [...field.options].findIndex((o) => o.defaultSelected));
    else if ("defaultValue" in field && field.value !== field.defaultValue) field.value = field.defaultValue;
  }
  restorePicks(picked, (path) => renamed(`f.${path}`, moved)?.slice(2));
  if (!name?.includes(".")) return;
  const field = now(name).find((each) => each.type === type && (!/checkbox|radio/.test(type) || each.value === value));
  if (!field) return document.activeElement.blur();
  field.closest("details")?.setAttribute("open", "");
  field.focus({ preventScroll: field === document.activeElement });
  if (selectionStart != null) field.setSelectionRange(selectionStart, selectionEnd);
}

const pathOf = (field) => field.name.replace(/^f\./, "").replace("[]", "");

editor.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.id !== "draft") {
    leaving = form.matches("[data-leaves]");
    return;
  }
  event.preventDefault();
  if (!button) return;
  before ??= new FormData(form);
  const counts = /^(add|copy) /.test(button.value);
  button.dataset.waiting = counts ? `+${Number(button.dataset.waiting ?? 0) + 1}` : "…";
  if (button.id === "save") changed(`save ${page} ${++saves}`);
  else changed(button.value);
});

// Other rows show this field's value, as a menu of ships shows their names, so the form is drawn again.
editor.addEventListener("change", ({ target: field }) => {
  if (!field.matches("[data-redraws]") || drawing) return;
  before ??= new FormData(field.form);
  changed("");
});

editor.addEventListener("input", ({ target: field }) => {
  if (!field.name?.startsWith("f.")) return;
  const values = before ? new FormData(field.form).getAll(field.name) : [];
  const start = `type ${pathOf(field)} `;
  if (edits.at(-1)?.startsWith(start)) edits.pop();
  changed(start + JSON.stringify(field.name.endsWith("[]") ? values : values.at(-1)), 120);
});

// A tap that is waiting may change this number too, so a step is sent as a step.
editor.addEventListener("click", ({ target: button }) => {
  if (button.id === "undo") undo();
  if (!button.matches("[data-step]")) return;
  const field = button.parentElement.querySelector("input");
  const { step, least } = button.dataset;
  const now = Number(field.value.replace("−", "-").replace(",", ".")) || 0;
  field.value = Math.max(Number(least), now + Number(step));
  changed(`step ${pathOf(field)} ${step} ${least}`, 120);
});

editor.addEventListener("focusin", ({ target }) => {
  if (target.matches(".steps input, .narrow input")) target.select();
});

restate(draftNow());

window.addEventListener("beforeunload", (event) => {
  const unsaved = editor.ariaBusy === "true" || byId("tray").hasAttribute("data-unsaved");
  if (changes && unsaved && !leaving) event.preventDefault();
});
