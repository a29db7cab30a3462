// Which part of the table the map shows. The server draws the map, and this only pans and zooms it.

import { placeLabels } from "./labels.js";

const MARGIN_PX = 26;
const ICON_PX = 11;
const HALO_PX = 18;
const MOST_PX_PER_UNIT = 160;
const NARROWEST_FIT = 14;
const ACTION_REACH = 13;
const FULL_SIZE_ICONS_AT = 13;

export const map = () => document.getElementById("map");
const numbers = (text) => text.split(" ").map(Number);
export const pieces = () => [...map().querySelectorAll(".piece")].map((element) => {
  const [x, y] = numbers(element.dataset.at);
  return { element, id: element.dataset.id, x, y };
});

// The point at the middle of the map, and pixels to a unit. With none, the whole table is shown.
const KEPT = `map:${location.pathname}`;
let chosen = JSON.parse(sessionStorage.getItem(KEPT));
let shown = null;
let frame = null;

function around(xs, ys) {
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const fits = (px, span) => (px - 2 * MARGIN_PX) / Math.max(span, NARROWEST_FIT);
  const scale = Math.min(fits(frame.width, right - left), fits(frame.height, bottom - top));
  return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
}

function wholeTable() {
  const [width, depth] = numbers(map().dataset.field);
  return around([0, width], [-depth, 0]);
}

function theFleets() {
  const all = pieces();
  if (!all.length) return wholeTable();
  const view = around(all.map((piece) => piece.x), all.map((piece) => piece.y));
  return { ...view, scale: view.scale * 0.9 };
}

export const onScreen = ({ x, y }) => ({
  x: frame.width / 2 + (x - shown.x) * shown.scale,
  y: frame.height / 2 + (y - shown.y) * shown.scale,
});
export const onTable = ({ x, y }) => ({
  x: shown.x + (x - frame.width / 2) / shown.scale,
  y: shown.y + (y - frame.height / 2) / shown.scale,
});
export const inFrame = (event) => ({ x: event.clientX - frame.left, y: event.clientY - frame.top });
export function measureFrame() {
  if (map().style.transform) return;
  const { left, top } = map().getBoundingClientRect();
  frame = { left, top, width: map().clientWidth, height: map().clientHeight };
}
const iconSize = () => Math.max(0.8, Math.min(1.1, shown.scale / FULL_SIZE_ICONS_AT));

// Where the table's origin was in the frame, and its scale, when the map last settled.
let laid = null;

// Under a finger, the map's own box is slid and stretched, since moving what is in it would lay out
// every piece again. Icons and labels are put right by `settle`.
function follow(view) {
  shown = view;
  const [origin, by] = [onScreen({ x: 0, y: 0 }), view.scale / laid.scale];
  const transform = `translate(${origin.x - laid.x * by}px, ${origin.y - laid.y * by}px) scale(${by})`;
  Object.assign(map().style, { transform, overflow: "visible", willChange: "transform", animation: "sliding 1s 1e6s" });
}

// The server writes a plan as one "M" and its corners.
const plannedLegs = () => [...map().querySelectorAll(".plan")].flatMap((path) => {
  const corners = path.getAttribute("d").slice(1).match(/\S+ \S+/g).map(numbers).map(([x, y]) => onScreen({ x, y }));
  return corners.slice(1).map((corner, n) => [corners[n], corner]);
});

export function settle() {
  sessionStorage.setItem(KEPT, JSON.stringify(chosen));
  map().style.cssText = "";
  laid = { ...onScreen({ x: 0, y: 0 }), scale: shown.scale };
  const { style } = map().querySelector(".world");
  style.transform = `translate(${laid.x}px, ${laid.y}px) scale(${laid.scale})`;
  style.setProperty("--pixel", 1 / shown.scale);
  style.setProperty("--icon", iconSize() / shown.scale);
  style.visibility = "visible";
  layOutLabels();
}

export function layOutLabels() {
  if (!map() || !shown || map().style.transform) return;
  const ringed = [...map().querySelectorAll(".halo")].map((halo) => halo.dataset.at);
  const radius = ({ element }) => (ringed.includes(element.dataset.at) ? HALO_PX : ICON_PX * iconSize());
  placeLabels(pieces().map((piece) => ({ ...piece, ...onScreen(piece), radius: radius(piece) })), plannedLegs(), frame);
}

const resizing = new ResizeObserver(() => draw());
let watched = null;

export function draw() {
  if (!map()) return;
  if (watched !== map()) resizing.observe(watched = map());
  measureFrame();
  if (!frame.width) return;
  shown = "followsTheFleets" in map().dataset ? theFleets() : chosen ?? wholeTable();
  settle();
}

export function pan(dx, dy) {
  follow(chosen = { ...shown, byHand: true, x: shown.x - dx / shown.scale, y: shown.y - dy / shown.scale });
}

export function zoom(factor, about = { x: frame.width / 2, y: frame.height / 2 }) {
  const fixed = onTable(about);
  shown = { ...shown, scale: Math.max(wholeTable().scale / 4, Math.min(MOST_PX_PER_UNIT, shown.scale * factor)) };
  const now = onScreen(fixed);
  pan(about.x - now.x, about.y - now.y);
}

function theAction() {
  const acting = pieces().find((piece) => piece.id === map().dataset.unit);
  return acting && around([acting.x - ACTION_REACH, acting.x + ACTION_REACH], [acting.y - ACTION_REACH, acting.y + ACTION_REACH]);
}

// Each tap goes closer: the whole table, the fleets, the acting ship's surroundings, and round again.
export function fit() {
  const closer = [theFleets(), theAction()].filter((view) => view?.scale > shown.scale * 1.2);
  chosen = chosen?.byHand ? null : closer[0] ?? null;
  draw();
}

draw();
