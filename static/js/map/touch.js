// Taps and drags on the game page's map. What each one means is the server's to say.

import { board, on, tapState } from "../live/board.js";
import { choices } from "../live/choices.js";
import { leaving, meaningOfPiece, tap, unseen } from "../live/taps.js";
import { apart, isTouched, listen, panning } from "./gestures.js";
import { lineFrom, wipe } from "./overlay.js";
import { dragTerrain, tapTerrain } from "./terrain.js";
import { draw, layOutLabels, map, onScreen, onTable, pieces } from "./view.js";

const FINGER_PX = 22;
const ON_THE_MODEL_PX = 9;
const DOUBLE_TAP_MS = 350;

// The ruler is taken up, and a piece let go, before the server has drawn it so.
function touch() {
  const [{ map: drawn, panel }, chosen] = [tapState(), choices().panel];
  if (drawn && chosen === "ruler") return { ...drawn, mode: "ruler" };
  if (drawn?.mode === "terrain" && chosen !== "terrain") return { ...drawn, mode: "pick", unit: null };
  return drawn && panel === "place" && chosen !== "place" ? { ...drawn, mode: "pick", unit: null } : drawn;
}

const lists = (name, id) => touch()[name].includes(id);
const ruler = () => { const [scale, unit] = map().dataset.ruler.split(" "); return { scale: Number(scale), unit }; };

// In a crowd, the piece that could be meant wins over one that is merely nearer.
function pieceAt(spot, wanted = () => false) {
  const near = pieces().map((piece) => ({ ...piece, off: apart(onScreen(piece), spot) })).filter(({ off }) => off < FINGER_PX);
  return near.sort((a, b) => a.off - 8 * wanted(a.id) - (b.off - 8 * wanted(b.id)))[0];
}

// While the panel is on its way out, a point is for whichever unit comes next.
function pointAt(unit, spot) {
  const { x, y } = onTable(spot);
  const typed = (length) => (length * ruler().scale).toFixed(2);
  const set = { ...Object.fromEntries(touch().replaces.map((name) => [name, null])), x: typed(x), y: typed(-y) };
  if (unit !== touch().unit) tap({ set: { ...set, unit }, clear: "all", leaves: true });
  else tap({ set }, { onPanel: !leaving() });
}

function putDown(unit, spot, then = {}) {
  const { x, y } = onTable(spot);
  const command = { type: "place", unit, x: Number(x.toFixed(1)), y: Number(-y.toFixed(1)) };
  tap({ command, ...then }, { label: "Putting a piece down" });
}

// The next piece that is not on its way to the map already.
function inHand() {
  const going = unseen.map(({ meaning }) => meaning.command).filter((command) => command?.type === "place");
  const { queue, unit } = touch();
  return choices().piece || (queue.length ? queue.find((id) => !going.some((command) => command.unit === id)) : unit);
}

// A finger that bounces would put the next piece on top of this one, or take this one up again.
let lastPut = null;
const bounced = (spot) => lastPut && performance.now() - lastPut.time < DOUBLE_TAP_MS && apart(spot, lastPut) < FINGER_PX;

function tapped(spot) {
  const { mode, targets } = touch();
  if (bounced(spot)) return;
  if (mode === "terrain") return tapTerrain(spot);
  const unit = mode === "place" ? inHand() : touch().unit;
  const piece = pieceAt(spot, (id) => lists("targets", id));
  if (mode === "ruler") return;
  const near = piece?.off > ON_THE_MODEL_PX && !lists("targets", piece.id);
  if (mode === "point" && near) return pointAt(unit, spot);
  if (mode !== "place" && piece && piece.id === unit && !leaving()) return; // Turning to it afresh would clear its choices.
  if (mode === "place") {
    const held = unit && document.getElementById(`at-${unit}`);
    if (piece && lists("movable", piece.id) && (held || !unit)) tap({ set: { panel: "place", piece: piece.id }, leaves: true });
    else if (unit) {
      lastPut = { ...spot, time: performance.now() };
      putDown(unit, spot);
    }
  } else if (piece && (lists("targets", piece.id) || (lists("free", piece.id) && (mode !== "point" || sameSide(piece.id, unit))))) {
    tap(meaningOfPiece(piece.id, { targets, playable: [piece.id] }));
  } else if (mode === "point") {
    pointAt(unit, spot);
  } else if (piece) {
    tap(meaningOfPiece(piece.id, { targets: [], playable: [] }));
  }
}

function sameSide(one, other) {
  const colour = (id) => document.getElementById(`at-${id}`)?.classList[1];
  return colour(one) === colour(other);
}

// Gives a function that stretches a measuring line from there to any spot.
function tapeFrom(from, carried) {
  const [show, { scale, unit }] = [lineFrom(from, map(), carried), ruler()];
  return (to, ring) => {
    const length = apart(onTable(from), onTable(to));
    show(to, `${(length * scale).toFixed(1)} ${unit}${scale === 1 ? "" : ` (${length.toFixed(1)}″)`}`, ring);
  };
}

// What one finger does as it moves from `start`, and when it lifts.
function dragFrom(start) {
  const { mode, unit } = touch();
  const canDrag = (id) => (mode === "place" ? lists("movable", id) : mode === "point" && (id === unit || lists("free", id)));
  const piece = pieceAt(start, (id) => id === unit);
  const onTerrain = mode === "terrain" && dragTerrain(start, (from) => tapeFrom(from), wipe);
  if (onTerrain) return onTerrain;
  if (mode === "ruler") {
    const snapped = (spot) => { const near = pieceAt(spot); return near ? onScreen(near) : spot; };
    const stretch = tapeFrom(snapped(start));
    return { move: stretch, end: (spot) => stretch(snapped(spot)) };
  }
  if (mode === "pick" && piece?.id === unit && touch().targets.length) {
    return { move: tapeFrom(onScreen(piece)), end: (spot) => { wipe(); tapped(spot); } };
  }
  if (!piece || !canDrag(piece.id)) return panning;
  return {
    move: tapeFrom(onScreen(piece), piece.element),
    end(spot) {
      wipe();
      const { x, y } = onTable(spot);
      if (mode === "point") {
        const onto = pieceAt(spot, (id) => lists("targets", id));
        const aimed = piece.id === unit && onto?.off <= ON_THE_MODEL_PX && lists("targets", onto.id);
        return aimed ? tapped(spot) : pointAt(piece.id, spot);
      }
      piece.element.setAttribute("transform", `translate(${x} ${y})`);
      putDown(piece.id, spot, choices().panel === "place" ? { set: { piece: piece.id }, leaves: piece.id !== unit } : {});
    },
  };
}

listen(board, { active: touch, tapped, dragFrom, wipe });

// A piece that was dragged to where it may not go returns to its place.
on("answered", ({ tap: { command }, refusal }) => {
  const piece = refusal && command?.type === "place" && document.getElementById(`at-${command.unit}`);
  if (piece) piece.setAttribute("transform", `translate(${piece.dataset.at})`);
});

const AMONG_LABELS = /^(at-|(markers|in-hand)$)/;
function showMode() {
  if (!touch()) return;
  if (map().dataset.mode !== touch().mode) map().dataset.mode = touch().mode;
  map().dataset.unit = touch().unit ?? "";
}
showMode();

on("drawn", ({ changed }) => {
  showMode();
  if (changed.includes("screen") || changed.includes("table")) draw();
  // What has happened is painted first, and labels step aside a frame later.
  else if (changed.some((id) => AMONG_LABELS.test(id))) requestAnimationFrame(() => setTimeout(layOutLabels));
  if (!isTouched() && touch()?.mode !== "ruler") wipe();
});
