// Requests of the shipyard and the lab, over a link that may be slow or broken.
// Each is harmless to repeat, so one that gets no answer, or finds the server busy, is sent again.

const SLOW_MS = 2500;
const STILL_MS = 300;

export const pause = (ms) => new Promise((go) => setTimeout(go, ms));
export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

let touchedAt = -STILL_MS;
for (const name of ["pointerdown", "pointermove", "pointerup"]) {
  document.addEventListener(name, ({ buttons }) => {
    if (buttons || name !== "pointermove") touchedAt = performance.now();
  }, true);
}

// A page that changed between two quick taps would put another button under the second.
export async function stillness() {
  while (performance.now() < touchedAt + STILL_MS) await pause(touchedAt + STILL_MS - performance.now());
}

export function reasonIn({ response, text }) {
  if (response.headers.get("content-type")?.includes("json")) return JSON.parse(text).detail;
  const said = parsed(text).querySelector("#refusal, #trouble")?.textContent.trim();
  return said || `The server answered with error ${response.status}.`;
}

export function refuse(text) {
  const refusal = document.getElementById("refusal");
  refusal.textContent = text;
  if (text) refusal.scrollIntoView({ block: "nearest" });
}

// `request` gives fetch's arguments afresh for each try. A large upload needs longer each time.
export async function insist(request, seconds = 8) {
  const say = (text) => { document.getElementById("waiting").textContent = text; };
  const slow = setTimeout(say, SLOW_MS, "Waiting for the server…");
  for (let tries = 1; ; tries++) {
    let reason = "The server has not answered.";
    try {
      const [url, options] = request();
      const response = await fetch(url, { ...options, signal: AbortSignal.timeout(seconds * 1000) });
      const answer = { response, text: await response.text() };
      if (response.status <= 500) {
        clearTimeout(slow);
        say("");
        return answer;
      }
      reason = reasonIn(answer);
    } catch (error) {
      if (["TimeoutError", "AbortError"].includes(error.name)) seconds *= 2;
    }
    clearTimeout(slow);
    say(`${reason} Trying again, so keep this page open.`);
    await pause(Math.min(500 * tries, 3000));
  }
}

// A form posts what it held when it was tapped, and further taps wait for that answer. But a
// preview makes nothing, so it goes again if another is asked for, or more is typed, meanwhile.
let sending = null;
const bodies = new Map([[undefined, document.body]]);

function begin(form, submitter) {
  end();
  const body = new FormData(form);
  if (body.get("file")?.name) body.delete("pasted"); // Typing there would have dropped the file.
  if (submitter?.name) body.append(submitter.name, submitter.value);
  sending = { form, submitter, body, button: submitter ?? form.querySelector("button") };
  sending.button.dataset.waiting = "…";
  form.ariaBusy = "true";
}

function end() {
  sending?.button.removeAttribute("data-waiting");
  sending?.form.removeAttribute("aria-busy");
  sending = null;
}

function showPage(page) {
  const key = Math.random();
  history.pushState({ key }, "");
  bodies.set(key, page.body);
  document.body = page.body;
  scrollTo(0, 0);
}

async function send() {
  let sent, answer;
  refuse("");
  while (sent !== sending) {
    answer = await insist(() => {
      sent = sending;
      return [sent.form.action, { method: "POST", body: sent.body, headers: { "HX-Request": "true" } }];
    });
    await stillness();
  }
  if (answer.response.redirected) return location.assign(answer.response.url);
  end();
  for (const file of sent.form.querySelectorAll("[type=file]")) file.value = "";
  if (answer.response.ok) showPage(parsed(answer.text));
  else refuse(reasonIn(answer));
}

const isPreviewing = () => sending?.form.matches("[data-preview]");

document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  event.preventDefault();
  const idle = !sending;
  if (idle || isPreviewing()) begin(event.target, event.submitter);
  if (idle) send();
});

document.addEventListener("input", ({ target }) => {
  if (target.name === "pasted") {
    target.form.elements.file.value = "";
    target.form.elements.file.setCustomValidity("");
  }
  if (isPreviewing() && target.matches("textarea") && target.form === sending.form) {
    begin(sending.form, sending.submitter);
  }
});

window.addEventListener("pageshow", ({ persisted }) => persisted && end());
window.addEventListener("popstate", ({ state }) => {
  if (!bodies.has(state?.key)) location.reload();
  else if (bodies.get(state?.key) !== document.body) document.body = bodies.get(state?.key);
});
