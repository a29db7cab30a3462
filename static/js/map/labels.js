// Giving each piece's label a spot of its own, which depends on the zoom and so cannot be the server's.

const HEIGHT = 14;
const LETTER = 8;
const CLEAR_OF_OTHERS = 3;
const RINGS = [0, 14, 30, 48, 70, 96];
const DIRECTIONS = [0, 180, 270, 90, 315, 45, 225, 135, 338, 22, 202, 158].map((degrees) => {
  const angle = (degrees * Math.PI) / 180;
  return [Math.cos(angle), Math.sin(angle)];
});
const SPOTS = RINGS.flatMap((ring) => DIRECTIONS.map((way) => ({ way, ring })));
const BESIDE = SPOTS.slice(0, DIRECTIONS.length);

// Setting an attribute lays its text out and paints it again, even if it is the same.
const update = (element, name, value) => element.getAttribute(name) === value || element.setAttribute(name, value);

const overlap = (a, b) => a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;

// A leg crosses a box if their bounds overlap and the box has corners on both sides of it.
function crosses([a, b], box) {
  const bounds = { left: Math.min(a.x, b.x), top: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
  if (!overlap(bounds, box)) return false;
  const side = (x, y) => (b.x - a.x) * (y - a.y) > (b.y - a.y) * (x - a.x);
  const sides = [box.left, box.left + box.width].flatMap((x) => [side(x, box.top), side(x, box.top + box.height)]);
  return sides.includes(true) && sides.includes(false);
}

// A box of that width whose nearest edge is that far beyond the piece's own radius, in that direction.
function boxAt(piece, [dx, dy], ring, width) {
  const reach = piece.radius + ring;
  const side = Math.abs(dx) < 0.1 ? 0 : Math.sign(dx);
  const left = piece.x + dx * reach + (width * (side - 1)) / 2;
  return { left, top: piece.y + dy * (reach + HEIGHT / 2) - HEIGHT / 2, width, height: HEIGHT };
}

// Every tag is placed first, the most hemmed in before the rest, and a salvo's only if there is room beside it.
// A tag steps aside from the `legs` of planned paths if it can stay beside its piece. Names are added where there is still room.
export function placeLabels(all, legs, frame) {
  const pieces = all.filter(({ x, y }) => x > 0 && y > 0 && x < frame.width && y < frame.height);
  const icons = pieces.map(({ x, y, radius }) => {
    const half = radius + CLEAR_OF_OTHERS; // So that a label is plainly nearer to its own piece.
    return { left: x - half, top: y - half, width: 2 * half, height: 2 * half };
  });
  const isFree = (box, own) => box.left > 0 && box.top > 0 && box.left + box.width < frame.width && box.top + HEIGHT < frame.height
    && !icons.some((icon, n) => pieces[n] !== own && overlap(icon, box))
    && !pieces.some((other) => other !== own && other.box && overlap(other.box, box));
  const isClear = (box, own) => isFree(box, own) && !legs.some((leg) => crosses(leg, box));
  for (const piece of pieces) {
    piece.text = piece.element.querySelector("text");
    piece.minor = piece.element.classList.contains("minor");
    piece.crowd = pieces.filter((other) => Math.hypot(other.x - piece.x, other.y - piece.y) < 50).length;
  }
  for (const piece of [...pieces].sort((a, b) => a.minor - b.minor || b.crowd - a.crowd)) {
    const width = LETTER * piece.text.firstChild.textContent.length + 2;
    const first = (spots, suits) => spots.find(({ way, ring }) => suits(boxAt(piece, way, ring, width), piece));
    const spot = first(BESIDE, isClear) ?? first(piece.minor ? BESIDE : SPOTS, isFree);
    if (spot || !piece.minor) Object.assign(piece, spot ?? SPOTS[0]);
    piece.box = piece.way && boxAt(piece, piece.way, piece.ring, width);
    piece.element.classList.toggle("unlabelled", !piece.box);
  }
  const labelled = pieces.filter((piece) => piece.box);
  for (const piece of labelled) {
    const whole = boxAt(piece, piece.way, piece.ring, LETTER * piece.text.textContent.length);
    piece.named = piece.crowd <= (pieces.length > 16 ? 1 : 4) && isClear(whole, piece);
    if (piece.named) piece.box = whole;
  }
  for (const { element, text, x, y, box, way, ring, radius, named } of labelled) {
    update(text.parentNode, "transform", `translate(${box.left - x} ${box.top + HEIGHT / 2 - y})`);
    element.classList.toggle("named", named);
    const ends = [radius / 2, radius + ring].map((reach) => `${way[0] * reach} ${way[1] * reach}`);
    update(element.querySelector(".leader"), "d", ring ? `M${ends.join(" ")}` : "");
  }
}
