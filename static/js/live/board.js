// What the other modules share: the board, what the server last said, and the page's own events.

export const board = document.getElementById("board");

// `serial` counts this page's taps and choices. `drawn` is the last that the board includes.
export const page = { ...JSON.parse(board.dataset.start), serial: 0, drawn: 0 };

let state = { written: null };
export function tapState() {
  const written = document.getElementById("tap-state")?.dataset.state ?? "{}";
  if (written !== state.written) state = { written, read: JSON.parse(written) };
  return state.read;
}

export const on = (name, handle) => board.addEventListener(`board:${name}`, (event) => handle(event.detail));
export const emit = (name, detail = {}) => board.dispatchEvent(new CustomEvent(`board:${name}`, { detail }));

// There is no `crypto.randomUUID` over plain HTTP.
export const randomId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");

export const words = (element) => element?.textContent.replace(/\s+/g, " ").trim() ?? "";
