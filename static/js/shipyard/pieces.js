// A scenario's ships and terrain, as the form's fields have them. The map only ever shows those
// fields, and a touch only ever types in them, so neither waits for the server.

const CLOCK_DEGREES = 30;
const STEP_DEGREES = 15;

const numberIn = (field) => (field?.value.trim() ? Number(field.value.replace("−", "-").replace(",", ".")) : NaN);

class Piece {
  constructor(card, fields, elements) {
    this.key = card.dataset.forPiece;
    this.seat = card.dataset.seat;
    this.isShip = Boolean(this.seat);
    this.field = (name) => fields.get(`f.${card.dataset.row}${name}`);
    this.element = elements.get(this.key);
    // As on the game's map, y is turned over.
    [this.x, this.y, this.radius] = [numberIn(this.field("x")), -numberIn(this.field("y")), numberIn(this.field("radius"))];
    this.placed = Number.isFinite(this.x) && Number.isFinite(this.y);
    this.comesByAnEdge = !["", "ftl"].includes(this.field("entry")?.value ?? "");
    const course = this.field("course");
    this.step = course ? CLOCK_DEGREES : STEP_DEGREES;
    this.heading = (course ? numberIn(course) * CLOCK_DEGREES : numberIn(this.field("heading"))) || 0;
  }

  type(name, value) {
    const field = this.field(name);
    if (!field || field.value === String(value)) return;
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  moveTo({ x, y }) {
    this.type("x", tenths(x));
    this.type("y", tenths(-y));
  }

  snapped(degrees) {
    return (((Math.round(degrees / this.step) * this.step) % 360) + 360) % 360;
  }

  turnTo(degrees) {
    if (this.field("course")) this.type("course", this.snapped(degrees) / CLOCK_DEGREES || 12);
    else this.type("heading", this.snapped(degrees));
  }

  draw({ x, y, heading, radius } = this) {
    const { element } = this;
    if (!element) return;
    element.setAttribute("display", this.placed ? "inline" : "none");
    if (this.isShip) element.classList.toggle("piece", this.placed);
    if (!this.placed) return;
    element.dataset.at = `${x} ${y}`;
    element.setAttribute("transform", `translate(${x} ${y})`);
    if (this.isShip) element.querySelector(".model").setAttribute("transform", `rotate(${heading})`);
    else if (radius > 0) for (const circle of element.querySelectorAll("circle")) circle.setAttribute("r", radius);
  }
}

export const tenths = (length) => Number(length.toFixed(1));

export function allPieces() {
  const form = document.getElementById("draft");
  const fields = new Map([...form.elements].map((field) => [field.name, field]));
  const drawn = (kind, selector) => [...document.querySelectorAll(selector)].map((each) => [`${kind} ${each.dataset.id}`, each]);
  const elements = new Map([...drawn("ship", "#markers > g"), ...drawn("terrain", "#terrain > g")]);
  return [...form.querySelectorAll("[data-row]")].map((card) => new Piece(card, fields, elements));
}
