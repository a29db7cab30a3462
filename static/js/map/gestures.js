// Fingers, the wheel and keys on a map. They pan and zoom it, and the page says what a tap or a drag means.

import { fit, inFrame, map, measureFrame, pan, settle, zoom } from "./view.js";

const WOBBLE_PX = 7;
const KEY_PAN_PX = 60;
const KEYS = {
  ArrowLeft: () => pan(KEY_PAN_PX, 0),
  ArrowRight: () => pan(-KEY_PAN_PX, 0),
  ArrowUp: () => pan(0, KEY_PAN_PX),
  ArrowDown: () => pan(0, -KEY_PAN_PX),
  "+": () => zoom(1.4),
  "=": () => zoom(1.4),
  "-": () => zoom(0.7),
  Home: fit,
};

export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const panning = { move: (spot, last) => pan(spot.x - last.x, spot.y - last.y), end: settle };

let gesture = null;
export const isTouched = () => Boolean(gesture);

// `dragFrom` gives what a finger does as it moves and when it lifts. `wipe` clears away a drag that is given up.
export function listen(root, { active = () => true, tapped, dragFrom, wipe }) {
  // In the middle of a gesture, the picture may have slid away from under a second finger.
  const onTheMap = ({ target }) => target.closest(".map") && !target.closest(".map-tools") && active();
  const fingers = new Map();

  function abandon() {
    wipe();
    gesture = null;
  }

  root.addEventListener("pointerdown", (event) => {
    if (!onTheMap(event) || event.button) return;
    measureFrame();
    map().setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, inFrame(event));
    abandon();
    if (fingers.size === 1) gesture = { start: inFrame(event), drag: null };
  });

  root.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last) return;
    const spot = inFrame(event);
    const other = [...fingers.values()].find((finger) => finger !== last);
    if (other) {
      pan((spot.x - last.x) / 2, (spot.y - last.y) / 2);
      zoom(apart(spot, other) / (apart(last, other) || 1), { x: (spot.x + other.x) / 2, y: (spot.y + other.y) / 2 });
    } else if (gesture) {
      if (!gesture.drag && apart(spot, gesture.start) < WOBBLE_PX) return;
      gesture.drag ??= dragFrom(gesture.start);
      gesture.drag.move(spot, last);
    }
    fingers.set(event.pointerId, spot);
  });

  for (const name of ["pointerup", "pointercancel"]) {
    root.addEventListener(name, (event) => {
      if (!fingers.delete(event.pointerId) || !map()) return;
      if (name === "pointercancel") abandon();
      if (!gesture) settle();
      else if (gesture.drag) gesture.drag.end(inFrame(event));
      else tapped(gesture.start);
      gesture = null;
    });
  }

  // Or Chromium takes a quick drag for a fling, and swallows the next tap to stop it.
  root.addEventListener("touchmove", (event) => {
    if (fingers.size && event.cancelable) event.preventDefault();
  }, { passive: false });

  let wheeling = null;
  root.addEventListener("wheel", (event) => {
    if (!onTheMap(event)) return;
    event.preventDefault();
    wipe();
    measureFrame();
    zoom(Math.exp(-event.deltaY / 400), inFrame(event));
    clearTimeout(wheeling);
    wheeling = setTimeout(settle, 120);
  }, { passive: false });

  root.addEventListener("keydown", (event) => {
    if (event.target !== map() || !KEYS[event.key] || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    wipe();
    KEYS[event.key]();
    settle();
  });

  root.addEventListener("click", (event) => {
    const button = event.target.closest(".map-tools [data-zoom], .map-tools [data-fit]");
    if (!button) return;
    wipe();
    if (button.dataset.zoom) zoom(Number(button.dataset.zoom));
    else fit();
    settle();
  });
}
