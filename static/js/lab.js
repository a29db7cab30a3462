// The lab's and the quick fight's steppers, and fetching the lab's figures as its fields change.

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
let shown = null;

function show(page, trouble) {
  document.getElementById("trouble").textContent = trouble;
  lab.classList.toggle("stale", Boolean(trouble));
  if (trouble) return;
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const old = document.getElementById(fresh.id);
    // Leaving a field sets this off, so the link that was tapped or tabbed to must stay put.
    const [link, kept] = [fresh, old].map((part) => (part.matches("a") ? part : part.querySelector("a")));
    if (link && kept) kept.href = link.getAttribute("href");
    else old.replaceWith(fresh);
  }
  document.getElementById("summary").textContent = page.getElementById("summary").textContent;
  history.replaceState(null, "", `?${document.getElementById("address").dataset.query}`);
}

// One request at a time, and then only the latest numbers, however fast the taps come.
async function update() {
  if (lab.ariaBusy === "true") return;
  lab.ariaBusy = "true";
  while (shown !== fields()) {
    shown = fields();
    try {
      const answer = await fetch(`/odds?${shown}`, { signal: AbortSignal.timeout(60_000) });
      const page = new DOMParser().parseFromString(await answer.text(), "text/html");
      show(page, page.getElementById("trouble").textContent);
    } catch {
      show(null, "The server did not answer, so these figures are old. Change a number to try again.");
    }
  }
  if (lab.classList.contains("stale")) shown = null;
  lab.ariaBusy = "false";
}

lab?.addEventListener("change", update);
lab?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) update();
});
