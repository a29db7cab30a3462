// Putting an update's regions into the page.

import { board } from "./board.js";

function parsed(html, within) {
  const range = document.createRange();
  range.selectNodeContents(within);
  return range.createContextualFragment(html).firstElementChild;
}

// A morph keeps the focus, and whatever is being typed. The map has neither, and htmx parses no SVG.
function redraw(element, html) {
  if (element instanceof SVGElement) return element.replaceWith(parsed(html, element.parentNode));
  return htmx.swap({ text: html, target: element, sourceElement: board, swap: "outerMorph ignoreTitle:true" });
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
