// Plain forms on a bad link. The server makes one thing of a form that is sent twice.

const PATIENCE = 8000;

// A send that fails leaves the browser's own error page. Going back from it finds what was typed.
for (const [id, typed] of Object.entries(history.state?.typed ?? {})) {
  const field = document.getElementById(id);
  if (field) field.value = typed;
}

document.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (event.target.method !== "post" || event.defaultPrevented || !button) return;
  // A second tap would only start the wait again, until it is worth trying afresh.
  if (button.ariaBusy) return event.preventDefault();
  button.ariaBusy = true;
  setTimeout(() => (button.ariaBusy = null), PATIENCE);
  const fields = [...event.target.querySelectorAll("input[id]:not([type])")];
  const typed = Object.fromEntries(fields.map((field) => [field.id, field.value]));
  if (fields.length) history.replaceState({ typed }, "");
});

// A browser may keep a page just as it was left.
addEventListener("pageshow", () => {
  for (const button of document.querySelectorAll("button[aria-busy]")) button.ariaBusy = null;
});
