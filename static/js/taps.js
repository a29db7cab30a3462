// Sending a tap: once however often the finger bounces, and never failing silently.

import { begin, board, on, screen, sender } from "./board.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 30;

// The server answers so quickly that the second half of a double tap would land on the next
// ship's button. Only the keys of one handful of dice, and steppers, may be tapped that fast.
let last = null;
board.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button || event.detail === 0) return;
  const run = button.closest(".pad")?.dataset.question ?? ("repeats" in button.dataset ? button.ariaLabel : null);
  const bounced = last
    && event.timeStamp - last.time < DOUBLE_TAP_MS
    && Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_TAP_PX
    && !(run && run === last.run);
  if (bounced) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = { time: event.timeStamp, x: event.clientX, y: event.clientY, run };
  }
}, true);

// Dice tapped while earlier ones are still on their way are added to those.
let typed = null;
board.addEventListener("idle", () => { typed = null; });

function withDiceOnTheirWay(command, pad) {
  if (typed?.question === command.question) command.dice = [...typed.dice, command.dice.at(-1)];
  typed = command;
  return command.dice.length <= Number(pad.dataset.count);
}

function stepFromWhatIsTyped(command, button) {
  const field = button.parentElement.querySelector("input");
  const typedIn = field.value !== field.defaultValue && field.value.trim() ? Number(field.value) : NaN;
  if (Number.isFinite(typedIn)) command[field.name.slice("f.".length)] = typedIn + Number(button.dataset.step);
}

on("config:request", (ctx, event) => {
  const source = ctx.sourceElement;
  ctx.request.headers["X-Tap"] ??= screen().dataset.tap;
  if (source.dataset.command) {
    const command = JSON.parse(source.dataset.command);
    const pad = source.closest(".pad");
    if (pad && !withDiceOnTheirWay(command, pad)) return event.preventDefault();
    if (source.dataset.step) stepFromWhatIsTyped(command, source);
    ctx.request.body.set("command", JSON.stringify(command));
    const reason = source.closest(".panel")?.querySelector("#reason")?.value;
    if (reason) ctx.request.body.set("f.reason", reason);
  }
  begin(ctx);
  board.setAttribute("aria-busy", true);
});

const banner = document.getElementById("unsaved");
let unsaved = null;

function failed(ctx, why, canResend = true) {
  unsaved = ctx.request;
  const saving = unsaved.method === "POST";
  banner.querySelector("strong").textContent = saving ? "Not saved." : "No answer.";
  banner.querySelector("span").textContent = why;
  banner.querySelector("[data-resend]").hidden = !canResend;
  banner.hidden = false;
}

on("error", (ctx) => {
  if (ctx && !ctx.background) failed(ctx, "The server cannot be reached.");
});

// Any answer that is not the board itself is a failure, and must not replace the board.
on("after:request", (ctx, event) => {
  const { status, headers } = ctx.response;
  if (ctx.hx.replaceurl) {
    if (ctx.request.method === "POST" || (!ctx.background && unsaved?.method === "GET")) banner.hidden = true;
    return;
  }
  event.preventDefault();
  if (status === 404) return location.reload(); // This browser's link has been replaced.
  if (ctx.background) return;
  const json = headers.get("content-type")?.includes("json");
  failed(ctx, json ? JSON.parse(ctx.text).detail : `The server failed, with error ${status}.`, status >= 500);
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-dismiss]")) event.target.closest(".notice, .banner").hidden = true;
  if (event.target.closest("[data-resend]")) {
    // It keeps its key, so if the first try did arrive, this one changes nothing.
    const { method, action, headers, body } = unsaved;
    banner.hidden = true;
    htmx.ajax(method, action, { source: sender(), headers, values: Object.fromEntries(body ?? []) });
  }
});
