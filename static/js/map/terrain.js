// The referee's taps and drags on terrain, while its panel is open.

import { tap, unseen } from "../live/taps.js";
import { map, onScreen, onTable } from "./view.js";

const FINGER_PX = 22;
const RIM_PX = 14;

const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const tenths = (length) => Number(length.toFixed(1));

const all = () => [...map().querySelectorAll(".terrain")].map((element) => {
  const [x, y] = element.dataset.at.split(" ").map(Number);
  const [centre, rim] = [onScreen({ x, y }), onScreen({ x: x + Number(element.dataset.radius), y })];
  return { id: element.dataset.id, held: element.classList.contains("held"), centre, px: rim.x - centre.x };
});

// The smallest wins, or a rock inside a cloud could never be reached.
const under = (spot) => all().filter(({ centre, px }) => apart(centre, spot) < Math.max(px, FINGER_PX)).sort((a, b) => a.px - b.px)[0];

function correct(id, fields) {
  tap({ command: { type: "correct_terrain", terrain: id, ...fields }, set: { terrain: id } }, { label: "Changing terrain" });
}

function moveTo(id, spot) {
  const { x, y } = onTable(spot);
  correct(id, { x: tenths(x), y: tenths(-y) });
}

// Until the server has drawn which piece is held, a tap on bare table could move the wrong one.
const heldIsKnown = () => !unseen.some(({ meaning }) => meaning.set && "terrain" in meaning.set && meaning.command?.type !== "correct_terrain");

export function tapTerrain(spot) {
  const [piece, held] = [under(spot), all().find((each) => each.held)];
  if (piece && !piece.held && !(held && held.px < piece.px / 2)) tap({ set: { terrain: piece.id } });
  else if (held && heldIsKnown()) moveTo(held.id, spot);
}

// What a finger does from `start`, or nothing if that is not on terrain. `tapeFrom` shows a measuring line.
export function dragTerrain(start, tapeFrom, wipe) {
  const onRim = ({ held, centre, px }) => held && apart(centre, start) > px / 2 && Math.abs(apart(centre, start) - px) < RIM_PX;
  const sized = all().find(onRim);
  const piece = sized ?? under(start);
  if (!piece) return null;
  const stretch = tapeFrom(piece.centre);
  const carried = (spot) => ({ x: piece.centre.x + spot.x - start.x, y: piece.centre.y + spot.y - start.y });
  return {
    move: (spot) => (sized ? stretch(spot, { ...piece.centre, px: apart(piece.centre, spot) }) : stretch(carried(spot), { ...carried(spot), px: piece.px })),
    end(spot) {
      wipe();
      if (sized) correct(piece.id, { radius: Math.max(0.1, tenths(apart(onTable(piece.centre), onTable(spot)))) });
      else moveTo(piece.id, carried(spot));
    },
  };
}
