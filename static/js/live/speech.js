// What a screen reader is told after each drawing: what has happened since, and what is wanted now.

import { board, on, words } from "./board.js";

const MOST_SENTENCES = 6;

const all = (selector) => [...board.querySelectorAll(selector)];
const versionOf = (told) => Number(told.id.slice("told-".length));
const newest = () => Math.max(-1, ...all(".told").map(versionOf));

function sentence(fact) {
  const copy = fact.cloneNode(true);
  for (const small of copy.querySelectorAll("small, .muted")) small.remove();
  return words(copy);
}

// A long run of results is cut short, but never so as to lose a ship.
function news(since) {
  const lines = all(".told").filter((told) => versionOf(told) > since).reverse();
  const facts = lines.flatMap((told) => [...told.querySelectorAll(".fact")]);
  const told = facts.filter((fact, n) => n < MOST_SENTENCES || fact.matches(".kind-destroyed, .kind-capture, .kind-round, .kind-result"));
  const more = facts.length - told.length;
  return [...told.map(sentence), ...(more ? [`${more} more in the log.`] : [])];
}

// Each part is told only when it changes, so nothing is read twice.
function prompts() {
  const wanted = board.querySelector(".choice.wanted")?.ariaLabel;
  const roll = all(".so-far > .working > :last-child").at(-1);
  return {
    rolled: roll && sentence(roll),
    heading: words(board.querySelector(".desk h1")),
    awaited: words(board.querySelector(".desk .awaited")),
    wanted: wanted && `${wanted}?`,
    question: words(board.querySelector('[id^="panel-ask-"] .card h2')),
    dice: board.querySelector(".slots:has(.die:not(.empty))")?.ariaLabel,
  };
}

const panelId = () => board.querySelector(".panel").id;
let heard = { version: newest(), panel: panelId(), prompts: prompts() };

on("drawn", () => {
  const now = prompts();
  if (panelId() !== heard.panel) heard.prompts.question = ""; // Two in a row can have the same words.
  const changed = Object.keys(now).filter((part) => now[part] && now[part] !== heard.prompts[part]);
  const headingIsRead = document.activeElement.matches("h1");
  const asked = changed.filter((part) => !(part === "heading" && headingIsRead)).map((part) => now[part]);
  const lines = [...news(heard.version), ...asked];
  heard = { version: newest(), panel: panelId(), prompts: now };
  // New elements are read even if their words are the same as the last ones.
  if (lines.length) document.getElementById("spoken").replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
});
