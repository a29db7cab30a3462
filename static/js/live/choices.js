// What has been tapped but not yet sent. It is the page's own, and its address keeps it for a reload.

import { on, page, tapState } from "./board.js";

const ADDRESS_MS = 120; // Safari allows an address only so many changes a minute.

// The server holds just the same, lapsed or not, so an undo brings them back on both sides or on neither.
export let made = Object.fromEntries(new URLSearchParams(location.search));
let writing = null;

const only = (choices, keep) => Object.fromEntries(Object.entries(choices).filter(([name]) => keep(name)));
const isOverlay = (name) => page.overlays.includes(name);
const listOf = (text) => (text ?? "").split(",").map((item) => item.trim()).filter(Boolean);

// Choices lapse with their step.
export const choices = () => ({ ...(made.at === page.at ? made : only(made, isOverlay)), at: page.at });

// With those that the panel shows as made, unless the rest were for another unit.
export function asShown() {
  const [{ shown }, own] = [tapState(), choices()];
  const stale = own.unit && shown.unit && own.unit !== shown.unit;
  return { ...shown, ...(stale ? only(own, isOverlay) : own), at: page.at };
}

export function withItem(list, { toggle, append }) {
  const items = listOf(list);
  if (append) return [...items, append[1]];
  if (!toggle) return items.slice(0, -1);
  return items.includes(toggle[1]) ? items.filter((item) => item !== toggle[1]) : [...items, toggle[1]];
}

// A choice that is taken away is left blank, so that what the panel still shows cannot bring it back.
export function changed(from, meaning) {
  const { clear, set = {}, toggle, append, drop } = meaning;
  const next = clear === "all" ? {} : only(from, (name) => !(clear && isOverlay(name)));
  const list = toggle?.[0] ?? append?.[0] ?? drop;
  if (list) next[list] = withItem(from[list], meaning).join(", ") || ",";
  for (const [name, value] of Object.entries(set)) next[name] = String(value ?? "");
  return { ...next, at: page.at };
}

function writeAddress() {
  clearTimeout(writing);
  const kept = only(choices(), (name) => made[name]);
  const names = Object.keys(kept).filter((name) => name !== "at");
  const query = new URLSearchParams(names.every(isOverlay) ? only(kept, isOverlay) : kept).toString();
  const search = query && `?${query}`;
  if (search !== location.search) history.replaceState(null, "", location.pathname + search);
}

export function setChoices(next) {
  made = next;
  clearTimeout(writing);
  writing = setTimeout(writeAddress, ADDRESS_MS);
}

// Once the board has caught up, it shows nothing that was taken away.
on("drawn", () => {
  if (page.drawn < page.serial) return;
  made = only(made, (name) => made[name]);
  writeAddress();
});
