// The lab's and the quick fight's steppers, and fetching the lab's figures as its fields change.

import { insist, parsed } from "./sending.js";

const typedNumber = (text) => Number.parseInt(text.normalize("NFKC"), 10);

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (!button) return;
  const field = button.parentElement.querySelector("input");
  const { least, most } = field.dataset;
  // Teleporters that are left blank are as many as the attackers.
  const from = typedNumber(field.value || (field.placeholder && field.form.attackers.value)) || 0;
  field.value = Math.min(most, Math.max(least, from + Number(button.dataset.step)));
  field.dispatchEvent(new Event("change", { bubbles: true }));
});

const lab = document.getElementById("lab");
const fields = () => new URLSearchParams(new FormData(lab)).toString();
let asked = null;

// These links carry the numbers that are in the fields, and not those of the last answer.
function aimLinks() {
  for (const link of document.querySelectorAll("a[data-with-fields]")) {
    link.search = fields() + link.dataset.withFields;
  }
}

function show(page) {
  const refusal = page.getElementById("trouble")?.textContent ?? "The server refused that.";
  document.getElementById("trouble").textContent = refusal;
  lab.classList.toggle("stale", Boolean(refusal));
  if (refusal) return;
  for (const fresh of page.querySelectorAll("[data-live]")) {
    document.getElementById(fresh.id).replaceWith(fresh);
  }
  document.getElementById("summary").textContent = page.getElementById("summary").textContent;
  history.replaceState(null, "", `?${document.getElementById("address").dataset.query}`);
}

// One request at a time, and then only the latest numbers, however fast the taps come.
async function update() {
  aimLinks();
  if (lab.ariaBusy === "true") return;
  lab.ariaBusy = "true";
  while (asked !== fields()) {
    const { text } = await insist(() => [`/odds?${(asked = fields())}`], 30);
    if (asked === fields()) show(parsed(text));
  }
  lab.ariaBusy = "false";
}

lab?.addEventListener("input", aimLinks);
lab?.addEventListener("change", update);
lab?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) update();
});
