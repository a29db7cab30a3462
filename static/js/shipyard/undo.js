// What an editor's Undo goes back to. A step is all that one touch changes, such as both numbers of
// a dragged piece, or all that is typed in a field while the cursor stays there.

const MOST_STEPS = 100;

const steps = [];
let latest = null;
let begun = false;

for (const type of ["pointerdown", "focusin", "click"]) {
  document.addEventListener(type, () => (begun = false), { capture: true });
}

export const canUndo = () => steps.length > 0;

// The same draft as before, but for how it is written down.
export function restate(draft) {
  latest = draft;
}

export function remember(draft) {
  if (!begun) steps.push(latest);
  if (steps.length > MOST_STEPS) steps.shift();
  [latest, begun] = [draft, true];
}

export function stepBack() {
  begun = false;
  return (latest = steps.pop());
}
