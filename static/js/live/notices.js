// Refusals. The server words them, but for the few that it never saw.

const MOST_NOTICES = 3;
const READING_MS = 2500;
const notices = document.getElementById("notices");

function plainNotice(heading, sentence) {
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const [notice, text, row] = [element("div", { className: "notice", role: "alert" }), element("p"), element("div", { className: "row" })];
  const dismiss = element("button", { textContent: "OK" });
  dismiss.dataset.dismiss = "";
  text.append(element("small", { textContent: heading }), sentence);
  row.append(dismiss);
  notice.append(text, row);
  return notice;
}

export function notify(tap, { refusal, sentence, unknown }) {
  const heading = tap.label ? `${unknown ? "Given up" : "Not done"}: ${tap.label}` : "";
  if (refusal) notices.insertAdjacentHTML("beforeend", refusal);
  else notices.append(plainNotice(heading, sentence));
  Object.assign(notices.lastElementChild, { refused: tap, since: performance.now() });
  notices.classList.toggle("many", notices.children.length > MOST_NOTICES);
  notices.dispatchEvent(new Event("notice"));
}

export const noticeOf = (key) => [...notices.children].find(({ refused }) => refused.key === key);
export const readNotices = () => [...notices.children].filter(({ since }) => performance.now() - since > READING_MS);

export function clearNotices(some) {
  for (const notice of some) notice.remove();
}

notices.addEventListener("click", ({ target }) => {
  const notice = target.closest("[data-dismiss]")?.closest(".notice");
  if (!notice) return;
  notice.remove();
  notices.dispatchEvent(new CustomEvent("dismissed", { detail: notice.refused }));
});
