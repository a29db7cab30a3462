// What the other modules share: the board, and whether it has requests under way.

export const board = document.getElementById("board");
export const screen = () => document.getElementById("screen");

// A post takes in every field inside its source, so a script's posts come from an empty one.
export const sender = () => document.getElementById("sender");

const underWay = new Set();
export const busy = () => underWay.size > 0;
export const begin = (request) => underWay.add(request);

export function on(name, handle) {
  document.addEventListener(`htmx:${name}`, (event) => handle(event.detail.ctx, event));
}

on("finally:request", (ctx) => {
  underWay.delete(ctx);
  if (!busy()) board.dispatchEvent(new Event("idle"));
  board.setAttribute("aria-busy", busy());
});
