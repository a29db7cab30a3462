// What is picked in an editor but is no part of its draft: the search, the seat and the piece in hand.
// None of it waits for the server.

const editor = document.getElementById("editor");
const control = (name) => document.getElementById("draft").elements[`pick.${name}`];
const all = (selector) => [...editor.querySelectorAll(selector)];
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export const picks = () => Object.fromEntries(["search", "seat", "piece"].map((name) => [name, control(name)?.value]));

function showPicks() {
  const { search, seat, piece } = picks();
  if (search === undefined) return;
  const words = plain(search).split(/\s+/);
  for (const button of all("[data-adds]")) {
    button.hidden = !words.every((word) => plain(button.textContent).includes(word));
    if (seat) button.value = `add ${seat}ships ${button.dataset.adds}`;
  }
  for (const section of all("#found section")) section.hidden = !section.querySelector("button:not([hidden])");
  document.getElementById("none-found").hidden = all("#found section:not([hidden])").length > 0;
  for (const list of all("[data-for-seat]")) list.hidden = list.dataset.forSeat !== seat;
  for (const card of all("[data-for-piece]")) card.hidden = card.dataset.forPiece !== piece;
}

export function pickPiece(piece) {
  const menu = control("piece");
  menu.selectedIndex = Math.max(0, [...menu.options].findIndex((option) => option.value === piece));
  showPicks();
}

// After a redraw. `now` gives where a row has moved to.
export function restorePicks({ search, seat, piece }, now) {
  if (search === undefined) return;
  control("search").value = search;
  const seats = all("[name='pick.seat']");
  const same = seats.find((each) => each.value === now(seat)) ?? seats[0];
  if (same) same.checked = true;
  if (piece === undefined) showPicks();
  else pickPiece(piece);
}

editor.addEventListener("input", ({ target }) => target.name?.startsWith("pick.") && showPicks());
showPicks();
