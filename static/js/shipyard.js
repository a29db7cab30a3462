// The shipyard: steppers, files, and never losing a draft.

const byId = (id) => document.getElementById(id);
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
let touched = false;

function step(button) {
  const field = button.parentElement.querySelector("input");
  const now = Number(field.value.replace("−", "-").replace(",", ".")) || 0;
  field.value = Math.max(Number(button.dataset.least), now + Number(button.dataset.step));
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function countTicked() {
  const ticked = [...document.querySelectorAll("[data-points]:checked")];
  const points = ticked.reduce((sum, box) => sum + Number(box.dataset.points), 0);
  byId("ticked").textContent = `${counted(ticked.length, "ship")} · ${counted(points, "point")}`;
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-step]")) step(target);
  if (target.matches("[data-print]")) window.print();
  if (target.matches("[data-untick]")) {
    for (const box of document.querySelectorAll("[data-points]")) box.checked = false;
    countTicked();
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-points]")) countTicked();
  if (!target.matches("[type=file]")) return;
  const most = Number(target.dataset.mostBytes);
  const tooLarge = target.files[0]?.size > most - 2000; // The form itself takes some room.
  target.setCustomValidity(tooLarge ? `That is too large. A file can be ${most / 1e6} MB at most.` : "");
  if (target.files.length) target.form.requestSubmit();
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".steps input, .narrow input")) target.select();
});

for (const name of ["input", "submit"]) {
  document.addEventListener(name, ({ target }) => {
    if (target.closest("#draft")) touched = true;
    if (target.matches("[data-leaves]")) touched = false;
  }, true);
}

window.addEventListener("beforeunload", (event) => {
  if (touched && byId("tray")?.hasAttribute("data-unsaved")) event.preventDefault();
});

function trouble(text) {
  byId("trouble").hidden = !text;
  byId("trouble").textContent = text && `Not saved. ${text} What you typed is still here.`;
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  ctx.redraws = ctx.sourceElement.matches("#draft");
  if (ctx.redraws) byId("editor").setAttribute("aria-busy", true);
});
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.redraws) byId("editor").removeAttribute("aria-busy");
});

document.addEventListener("htmx:error", ({ detail: { error } }) => {
  if (error?.name !== "AbortError") trouble("The server cannot be reached.");
});

// Any answer but a drawing of the draft is a failure, and must not replace it.
document.addEventListener("htmx:after:request", (event) => {
  const { response, text } = event.detail.ctx;
  if (response.status === 200) return trouble("");
  event.preventDefault();
  const json = response.headers.get("content-type")?.includes("json");
  trouble(json ? JSON.parse(text).detail : `The server failed, with error ${response.status}.`);
});
