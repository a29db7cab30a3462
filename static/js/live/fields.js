// Typed text: never lost, and never left looking saved when it is not.

import { board, on, page } from "./board.js";

// A number is nearly always replaced rather than edited.
board.addEventListener("focusin", ({ target }) => {
  if (target.matches(".stepper input, input.short")) target.select();
});

// What is typed, by its field's id. Half a note is still there after a look at another panel.
const drafts = new Map();
// What each tap took with it, which a refusal gives back.
const taken = new Map();
const isChoice = (field) => field.name && !field.name.startsWith("f.") && field.name !== "merge";

// The field whose text has been changed, and not yet sent.
let editing = null;

board.addEventListener("input", ({ target }) => {
  editing = target;
  const kept = target.matches("input[id]") && target.id !== "reason" && !target.dataset.tap;
  if (kept) drafts.set(target.id, target.value);
});

on("sent", ({ sent, typedIn, form }) => {
  const fields = typedIn.filter((field) => field?.matches("input, textarea") && !isChoice(field));
  if (fields.includes(editing)) editing = null;
  taken.set(sent, fields.map(({ id, value }) => [id, value]));
  for (const field of fields) {
    if (field.dataset.tap) drafts.set(field.id, field.value);
    if (field.id !== "reason" && !form?.matches("[data-clears]")) continue;
    drafts.delete(field.id);
    field.value = field.defaultValue;
  }
});

// Any tap may give another point or turn to another ship, so from then on the server's is shown.
on("tapped", () => {
  for (const id of ["point-x", "point-y"]) drafts.delete(id);
});

function restore() {
  for (const [id, text] of drafts) {
    const field = document.getElementById(id);
    if (id === "reason" && field) drafts.delete(id);
    if (field && field.value !== text && field !== document.activeElement) field.value = text;
  }
}

const refused = new Map();

on("answered", ({ tap, refusal, sentence }) => {
  for (const [id, text] of taken.get(tap) ?? []) {
    const field = document.getElementById(id);
    if (!(refusal || sentence)) {
      if (tap.local.isField && drafts.get(id) === text) drafts.delete(id);
    } else if (tap.local.isField && id !== "reason") {
      refused.set(tap, id);
    } else if (!drafts.has(id)) {
      drafts.set(id, text);
      if (field?.value === field?.defaultValue && field) field.value = text;
    }
  }
  taken.delete(tap);
});

// A field whose change was refused goes back to its value when the refusal is put away.
function revert(id) {
  const field = document.getElementById(id);
  drafts.delete(id);
  if (field?.matches("input, textarea")) field.value = field.defaultValue;
}

on("tapped", () => {
  const open = [...document.querySelectorAll(".notice")].map((notice) => notice.refused);
  for (const [tap, id] of refused) {
    if (open.includes(tap)) continue;
    refused.delete(tap);
    if (![...taken.values()].flat().some(([other]) => other === id)) revert(id);
  }
});
document.getElementById("notices").addEventListener("dismissed", ({ detail: tap }) => {
  if (refused.has(tap)) revert(refused.get(tap));
  refused.delete(tap);
});

on("drawn", () => {
  if (page.drawn === page.serial) {
    for (const field of board.querySelectorAll("input[data-tap], textarea[data-tap], .point input")) {
      const inUse = drafts.has(field.id) || (field === document.activeElement && field === editing);
      if (!inUse && field.value !== field.defaultValue) field.value = field.defaultValue;
    }
    for (const menu of board.querySelectorAll("select[data-tap]")) {
      menu.selectedIndex = Math.max(0, [...menu.options].findIndex((option) => option.defaultSelected));
    }
  }
  restore();
});
