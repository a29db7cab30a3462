// Keeps part of a page up to date, by asking every few seconds. The answer is empty if nothing is new.

import { parsed, pause, reasonIn, refuse, stillness } from "./sending.js";

const LOOK_MS = 4000;

// `request` gives fetch's arguments. `shown` gives what the page shows now, or nothing while it is busy.
export async function watch(request, shown, draw) {
  for (;;) {
    await pause(LOOK_MS);
    const before = shown();
    if (!before || document.hidden) continue;
    const [url, options] = request();
    const answer = await fetch(url, { ...options, signal: AbortSignal.timeout(3 * LOOK_MS) })
      .then(async (response) => ({ response, text: await response.text() }))
      .catch(() => null);
    if ([403, 404].includes(answer?.response.status)) return refuse(reasonIn(answer));
    await stillness();
    if (answer?.response.status !== 200 || shown() !== before) continue;
    const focused = document.activeElement.id;
    draw(parsed(answer.text));
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
}
