// What follows a finger: a measuring line, and the piece that it carries. These are painted on a canvas,
// since any change within the map's SVG has the browser go over every piece again.

const ABOVE_THE_FINGER_PX = 48;
const PLATE_PX = 28;

const within = (middle, half, length) => Math.max(half, Math.min(middle, length - half));
const canvas = () => document.getElementById("overlay");

export function wipe() {
  if (canvas()) canvas().hidden = true;
}

// Gives a function that shows a line from `from` to any spot, with its length in words, and any ring.
export function lineFrom(from, map, carried) {
  const [sheet, density] = [canvas(), devicePixelRatio];
  const [width, height] = [map.clientWidth, map.clientHeight];
  Object.assign(sheet, { width: width * density, height: height * density, hidden: false });
  Object.assign(sheet.style, { width: `${width}px`, height: `${height}px` });
  const look = getComputedStyle(carried ?? map);
  const [line, ink, ground, side] = ["--accent-line", "--text", "--ground", "--side"].map((name) => look.getPropertyValue(name));
  const model = carried && shapeOf(carried);
  const pen = sheet.getContext("2d");
  Object.assign(pen, { font: `700 20px ${look.fontFamily}`, textAlign: "center", textBaseline: "middle", strokeStyle: line, lineWidth: 2 });

  return (to, words, ring) => {
    sheet.setAttribute("aria-label", words);
    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.clearRect(0, 0, width, height);
    pen.stroke(new Path2D(`M${from.x} ${from.y} ${to.x} ${to.y}`));
    if (ring?.px) {
      pen.beginPath();
      pen.arc(ring.x, ring.y, ring.px, 0, 2 * Math.PI);
      pen.stroke();
    }
    const half = pen.measureText(words).width / 2 + 6;
    const [x, y] = [within(to.x, half, width), within(to.y - ABOVE_THE_FINGER_PX, PLATE_PX / 2, height)];
    pen.fillStyle = ink;
    pen.fillRect(x - half, y - PLATE_PX / 2, 2 * half, PLATE_PX);
    pen.fillStyle = ground;
    pen.fillText(words, x, y);
    if (!model) return;
    pen.translate(to.x, to.y);
    pen.fillStyle = side;
    pen.fill(model);
  };
}

// Its icon, at the size and heading that it has on the screen.
function shapeOf(piece) {
  const [icon, shape] = [piece.querySelector(".model"), new Path2D()];
  const { a, b, c, d } = icon.getScreenCTM();
  shape.addPath(new Path2D(icon.getAttribute("d")), { a, b, c, d });
  return shape;
}
