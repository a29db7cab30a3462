// Typed text: never lost, and never left looking saved when it is not.

import { board, on } from "./board.js";

const SAVES_ITSELF = "input[hx-post]";
const isDraft = (field) => field.matches("input[id]:not([hx-post], [data-follows])");

// A number is nearly always replaced rather than edited.
board.addEventListener("focusin", (event) => {
  if (event.target.matches(".stepper input, input.short")) event.target.select();
});

// Half a note is still there after a look at another panel.
const drafts = new Map();
board.addEventListener("input", ({ target }) => {
  if (isDraft(target) && target.id !== "reason") drafts.set(target.id, target.value);
});

function clear(fields) {
  for (const field of fields) {
    drafts.delete(field.id);
    field.value = field.defaultValue;
  }
}

// Leaving a field saves it. If that is refused, the tap that left it must not hide the refusal.
let touchedAt = 0;
let refusedAt = 0;
board.addEventListener("pointerdown", () => { touchedAt = performance.now(); });
on("config:request", (ctx) => {
  if (ctx.sourceEvent?.detail || ctx.sourceEvent?.submitter) ctx.touchedAt = touchedAt;
  ctx.field = ctx.sourceElement.matches("input") ? ctx.sourceElement : null;
});
on("before:request", (ctx, event) => {
  if (ctx.touchedAt < refusedAt && performance.now() - ctx.touchedAt < 3000 && !ctx.sourceElement.closest(".notice")) event.preventDefault();
});
// A preview of what was typed must not arrive after it has been sent, and bring it back on screen.
let sentSinceTyping = false;
board.addEventListener("input", () => { sentSinceTyping = false; });
on("before:request", (ctx, event) => {
  if (ctx.request.method === "POST") sentSinceTyping = true;
  else if (sentSinceTyping && ctx.field?.matches("[data-follows]")) event.preventDefault();
});

on("after:request", (ctx) => {
  if (ctx.field && ctx.response.status >= 400) refusedAt = performance.now();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-dismiss]")) clear(board.querySelectorAll(SAVES_ITSELF));
});

on("after:swap", (ctx) => {
  const saved = ctx.request.method === "POST" && ctx.response.status === 200;
  if (saved) {
    if (ctx.request.form?.matches("[data-clears]")) clear(ctx.request.form.querySelectorAll("input[id]"));
    clear(board.querySelectorAll(`#reason, ${SAVES_ITSELF}:not(:focus)`));
  }
  if (ctx.request.method === "GET" && !ctx.field && !ctx.background) clear(board.querySelectorAll("[data-follows]"));
  for (const menu of board.querySelectorAll("select[data-value]")) menu.value = menu.dataset.value;
  for (const [id, text] of drafts) {
    const field = document.getElementById(id);
    if (field && field.value !== text) field.value = text;
  }
});
