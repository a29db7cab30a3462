// The shipyard's files, ticks and printing.

import "./sending.js";

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

function countTicked() {
  const ticked = [...document.querySelectorAll("[data-points]:checked")];
  const points = ticked.reduce((sum, box) => sum + Number(box.dataset.points), 0);
  document.getElementById("ticked").textContent = `${counted(ticked.length, "ship")} · ${counted(points, "point")}`;
}

// The print page's links all take on a choice at once, in case another is tapped before it loads.
function choose(chosen) {
  const { name, value } = chosen.dataset;
  for (const link of document.querySelectorAll(".switch a")) {
    const query = new URLSearchParams(link.search);
    if (link.dataset.name === name) link.ariaCurrent = link === chosen ? "true" : null;
    else query.set(name, value);
    link.search = query;
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".switch a")) choose(target);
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
