// Putting an update's regions into the page.

import { board } from "./board.js";

function parsed(html, within) {
  const range = document.createRange();
  range.selectNodeContents(within);
  return range.createContextualFragment(html).firstElementChild;
}

const WITH_STATE = "#screen, #table, #status, #controls, #switcher, #map-tools, #requests";

// A morph keeps the focus, scrolling and whatever is being typed. Where there is none of that to
// keep, a slow phone replaces an element in a fraction of the time.
function needsMorph(element, html) {
  if (element.id !== "action") return element.matches(WITH_STATE) || element.contains(document.activeElement);
  return html.includes(`id="${element.querySelector(".panel").id}"`);
}

function redraw(element, html) {
  if (needsMorph(element, html)) {
    return htmx.swap({ text: html, target: element, sourceElement: board, swap: "outerMorph ignoreTitle:true" });
  }
  const fresh = parsed(html, element.parentNode);
  // A marker's label stays where it was put, until the labels are laid out again.
  const label = element.matches(".piece") && element.querySelector(".label").getAttribute("transform");
  if (label) fresh.querySelector(".label").setAttribute("transform", label);
  for (const name of ["named", "unlabelled"]) if (element.classList.contains(name)) fresh.classList.add(name);
  return element.replaceWith(fresh);
}

export async function apply({ html, order }) {
  const byId = (id) => document.getElementById(id);
  await Promise.all(Object.keys(html).filter(byId).map((id) => redraw(byId(id), html[id])));
  // A part can move from one list to another, so all are found before any is taken out.
  const lists = Object.entries(order).map(([id, parts]) => [byId(id), parts.map((part) => byId(part) ?? parsed(html[part], byId(id)))]);
  for (const [list, parts] of lists) {
    const staying = new Set(parts);
    for (const part of [...list.children]) if (!staying.has(part)) part.remove();
    parts.forEach((part, place) => {
      if (list.children[place] !== part) list.insertBefore(part, list.children[place] ?? null);
    });
  }
}
