// Plain forms on a bad link. The server makes one thing of a form that is sent twice.

const PATIENCE = 8000;
const TYPED = `typed:${location.pathname}`;

// A send that fails leaves the browser's own error page, so what was typed is put back on returning.
// A `data-kept` field's form comes back to this page, by a redirect, if it has been saved.
const [arrival] = performance.getEntriesByType("navigation");
if (arrival?.redirectCount) sessionStorage.removeItem(TYPED);
for (const [id, typed] of JSON.parse(sessionStorage.getItem(TYPED)) ?? []) {
  const field = document.getElementById(id);
  if (field && ("kept" in field.dataset || arrival?.type === "back_forward")) field.value = typed;
}

document.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (event.target.method !== "post" || event.defaultPrevented || !button) return;
  // A second tap would only start the wait again, until it is worth trying afresh.
  if (button.ariaBusy) return event.preventDefault();
  button.ariaBusy = true;
  setTimeout(() => (button.ariaBusy = null), PATIENCE);
  const fields = [...event.target.querySelectorAll("input[id]:not([type])")];
  sessionStorage.setItem(TYPED, JSON.stringify(fields.map((field) => [field.id, field.value])));
});

// A browser may keep a page just as it was left.
addEventListener("pageshow", () => {
  for (const button of document.querySelectorAll("button[aria-busy]")) button.ariaBusy = null;
});
