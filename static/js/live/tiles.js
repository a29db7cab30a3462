// Whether a large fleet is shown as tiles or as a list. Each device remembers its own choice.

import { board } from "./board.js";

document.body.classList.toggle("tiles", localStorage.getItem("fleets") !== "list");

board.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-tiles]")) return;
  localStorage.setItem("fleets", document.body.classList.toggle("tiles") ? "tiles" : "list");
  target.closest("section").scrollIntoView({ block: "start" });
});
