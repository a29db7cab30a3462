// A refit's rows of buttons, and the crosses on the sheet above them. Each cross stands for one button.

const buttonsIn = (row) => [...row.querySelectorAll("[data-box]")];
export const chosenIn = (row) => row.querySelectorAll("[aria-pressed=true]").length;

const partsFor = (row) => [...row.closest(".berth").querySelectorAll(`[data-loss="${CSS.escape(row.dataset.mends)}"]`)];

// The last cross that was made is the first to be mended.
const crossesFor = (row) => partsFor(row).flatMap((part) => [...part.querySelectorAll("i.lost")]).reverse();

function markSheet(row) {
  const [chosen, crosses] = [chosenIn(row), crossesFor(row)];
  for (const part of partsFor(row)) part.classList.add("mendable");
  if (crosses.length) crosses.forEach((cross, place) => cross.classList.toggle("mended", place < chosen));
  else for (const part of partsFor(row)) markPart(part, chosen, buttonsIn(row).length);
}

// Its own words, such as "knocked out", are hidden while this note is there.
function markPart(part, chosen, lost) {
  part.classList.toggle("mended", chosen > 0);
  part.querySelector(".repair")?.remove();
  const textContent = chosen < lost ? `${chosen} of ${lost} mended` : "mended";
  const note = Object.assign(document.createElement("small"), { className: "repair", textContent });
  if (chosen) (part.querySelector("dd") ?? part).append(note);
}

export const markSheets = () => document.querySelectorAll(".mending").forEach(markSheet);

export function mark(row, count) {
  for (const box of buttonsIn(row)) box.ariaPressed = box.dataset.box <= count;
  markSheet(row);
}

// The button that a tap on a sheet means. A cross is smaller than a finger, so the nearest is taken.
// A symbol or a figure has no crosses, and each tap on it mends one more.
export function askedOnSheet({ target, clientX, clientY }) {
  const part = target.closest(".mendable");
  if (!part) return null;
  const row = part.closest(".berth").querySelector(`[data-mends="${CSS.escape(part.dataset.loss)}"]`);
  const away = crossesFor(row).map((cross) => {
    const { x, y, width, height } = cross.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  });
  const buttons = buttonsIn(row);
  return buttons[away.length ? away.indexOf(Math.min(...away)) : chosenIn(row)] ?? buttons.at(-1);
}
