// Placing, turning and sizing on the scenario editor's map.

import { changed } from "../editor.js";
import { apart, listen, panning } from "../map/gestures.js";
import { draw, onScreen, onTable } from "../map/view.js";
import { pickPiece, picks } from "./picks.js";
import { allPieces, tenths } from "./pieces.js";

const FINGER_PX = 22;
const ON_THE_MODEL_PX = 9;
const RIM_PX = 14;
const HANDLE_PX = 48;
const DOUBLE_TAP_MS = 350;

const byId = (id) => document.getElementById(id);
const editor = byId("editor");
const tab = byId("part-table");
const find = (key) => allPieces().find((piece) => piece.key === key);
const held = () => find(picks().piece);
const unplaced = () => allPieces().filter((piece) => piece.isShip && !piece.placed && !piece.comesByAnEdge);
const rimOf = (piece) => onScreen({ x: piece.x + piece.radius, y: piece.y });
const pixels = (piece) => apart(onScreen(piece), rimOf(piece));

// Terrain that has been asked for is in hand before the server has drawn it.
let coming = false;
let lastPut = null;

function showHandle(piece, now = piece) {
  const handle = byId("handle");
  handle.setAttribute("display", piece?.placed && tab.checked ? "inline" : "none");
  if (!piece?.placed) return;
  const reach = piece.isShip ? -HANDLE_PX : 0;
  handle.setAttribute("transform", piece.isShip ? `translate(${now.x} ${now.y}) rotate(${now.heading})` : `translate(${now.x + (now.radius || 0)} ${now.y})`);
  handle.querySelector("path").setAttribute("d", reach ? `M0-12V${reach}` : "");
  handle.querySelector("circle").setAttribute("cy", reach);
}

function hint(piece) {
  if (!tab.checked) return "";
  if (coming) return "Tap where the new terrain goes.";
  if (!piece) return "";
  if (!piece.placed) return `Tap where ${editor.querySelector("[name='pick.piece']").selectedOptions[0].text} goes.`;
  return `Tap to move it. The dot ${piece.isShip ? "turns" : "sizes"} it.`;
}

function show() {
  const [all, key] = [allPieces(), picks().piece];
  for (const piece of all) {
    piece.draw();
    piece.element?.classList.toggle("held", tab.checked && piece.key === key);
  }
  const inHand = all.find((piece) => piece.key === key);
  showHandle(inHand);
  byId("map-hint").textContent = hint(inHand);
  draw();
}

// A run of typing, such as a whole fleet's courses, is drawn once.
let due = false;
function showSoon() {
  if (!due) requestAnimationFrame(() => { due = false; show(); });
  due = true;
}

function hold(key) {
  coming = false;
  tab.checked = true;
  pickPiece(key);
  show();
}

function shipAt(spot, within) {
  const off = (piece) => apart(onScreen(piece), spot);
  return allPieces().filter((piece) => piece.isShip && piece.placed && off(piece) < within).sort((a, b) => off(a) - off(b))[0];
}

// The one in hand, or else the smallest, or a rock inside a cloud could never be reached.
function terrainAt(spot, rather = "") {
  const under = allPieces().filter((piece) => !piece.isShip && piece.placed && apart(onScreen(piece), spot) < Math.max(pixels(piece) || 0, FINGER_PX));
  return under.find((piece) => piece.key === rather) ?? under.sort((a, b) => a.radius - b.radius)[0];
}

function tapped(spot) {
  if (lastPut && performance.now() - lastPut.time < DOUBLE_TAP_MS && apart(spot, lastPut) < FINGER_PX) return;
  const { x, y } = onTable(spot);
  coming &&= Boolean(editor.querySelector("#add-terrain [data-waiting]")); // It may have been turned away.
  if (coming && tab.checked) {
    for (const [axis, length] of [["x", x], ["y", -y]]) changed(`type terrain.new.${axis} "${tenths(length)}"`);
    return;
  }
  const piece = tab.checked ? held() : null;
  const other = piece && !piece.placed ? shipAt(spot, ON_THE_MODEL_PX) : shipAt(spot, FINGER_PX) ?? terrainAt(spot);
  if (other && (other.isShip || other.key !== piece?.key)) return hold(other.key);
  if (!piece) return hold(unplaced()[0]?.key);
  lastPut = { ...spot, time: performance.now() };
  piece.moveTo({ x, y });
  hold(((piece.placed ? null : unplaced()[0]) ?? piece).key);
}

// `change` gives the piece as it would be with the finger at a spot. `keep` types that in.
function dragging(piece, change, keep) {
  hold(piece.key);
  return {
    move(spot) {
      const now = { ...piece, ...change(spot) };
      piece.draw(now);
      showHandle(piece, now);
    },
    end(spot) {
      const still = find(piece.key); // Its row may have moved or gone meanwhile.
      if (still) keep(still, change(spot));
      show();
    },
  };
}

function byTheHandle(piece, start) {
  const centre = onScreen(piece);
  if (piece.isShip) {
    const angle = (piece.heading * Math.PI) / 180;
    const dot = { x: centre.x + HANDLE_PX * Math.sin(angle), y: centre.y - HANDLE_PX * Math.cos(angle) };
    const turned = ({ x, y }) => ({ heading: piece.snapped((Math.atan2(x - centre.x, centre.y - y) * 180) / Math.PI) });
    const meant = apart(dot, start) < FINGER_PX && !shipAt(start, apart(dot, start));
    return meant && dragging(piece, turned, (it, { heading }) => it.turnTo(heading));
  }
  const [out, px] = [apart(centre, start), pixels(piece)];
  const sized = (spot) => ({ radius: Math.max(0.1, tenths(apart(piece, onTable(spot)))) });
  const meant = out > px / 2 && Math.abs(out - px) < RIM_PX && !shipAt(start, ON_THE_MODEL_PX);
  return meant && dragging(piece, sized, (it, { radius }) => it.type("radius", radius));
}

function dragFrom(start) {
  const inHand = tab.checked ? held() : null;
  const handled = inHand?.placed && byTheHandle(inHand, start);
  if (handled) return handled;
  const piece = shipAt(start, FINGER_PX) ?? terrainAt(start, inHand?.key);
  if (!piece) return panning;
  const from = onTable(start);
  const moved = (spot) => ({ x: piece.x + onTable(spot).x - from.x, y: piece.y + onTable(spot).y - from.y });
  return dragging(piece, moved, (it, place) => it.moveTo(place));
}

listen(editor, { tapped, dragFrom, wipe: show });

editor.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-turn], [data-lift], [data-match]");
  const piece = button && held();
  if (!piece) return;
  if (button.dataset.turn) piece.turnTo(piece.heading + piece.step * Number(button.dataset.turn));
  else if ("lift" in button.dataset) for (const axis of ["x", "y"]) piece.type(axis, "");
  else {
    const names = piece.field("course") ? ["course", "speed"] : ["heading"];
    for (const mate of allPieces().filter(({ seat }) => seat === piece.seat)) {
      for (const name of names) mate.type(name, piece.field(name).value);
    }
  }
});

editor.addEventListener("submit", ({ submitter }) => {
  if (!submitter?.closest("#add-terrain")) return;
  hold("");
  coming = true;
  show();
});

editor.addEventListener("input", ({ target }) => {
  if (target.name === "pick.piece") coming = false;
  if (target.closest("#in-table")) showSoon();
});

const keys = () => allPieces().map((piece) => piece.key);
let known = keys();
const takeUpTheNext = () => tab.checked && !coming && !held() && pickPiece(unplaced()[0]?.key);

editor.addEventListener("drawn", ({ detail: { redraws } }) => {
  if (redraws) {
    const fresh = keys().filter((key) => !known.includes(key));
    if (coming) pickPiece(fresh.findLast((key) => key.startsWith("terrain")));
    [known, coming] = [keys(), false];
    if (fresh.length) takeUpTheNext();
  }
  show();
});

byId("parts").addEventListener("change", () => {
  if (tab.checked && !coming && unplaced().length && held()?.placed) pickPiece("");
  takeUpTheNext();
  byId("draft").scrollTop = 0;
  show();
});

show();
