// Results and refits show by themselves. The part that is drawn again has nothing to type in.

import { watch } from "./watching.js";

const latest = () => document.getElementById("latest");

function request() {
  const url = new URL(location);
  url.searchParams.set("shown", latest().dataset.shown);
  return [url, { headers: { "HX-Request": "true" }, cache: "no-store" }];
}

function draw(page) {
  const fresh = page.getElementById("latest");
  for (const { id } of latest().querySelectorAll("details[open]")) page.getElementById(id)?.setAttribute("open", "");
  latest().replaceWith(fresh);
}

watch(request, () => !document.querySelector("[aria-busy=true]") && latest(), draw);
