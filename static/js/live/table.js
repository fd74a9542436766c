// A game at a live table: the others' moves wait their turn behind this page's own requests.
import { showParts } from "../page/patch.js";
import { pulse } from "../game/pulse.js";
import { csrf, show, status } from "../game/requests.js";

const offline = document.getElementById("offline");

document.addEventListener("news", ({ detail: { html, version } }) => {
  if (!version) return showParts(html);
  const isNew = () => version > Number(status.version);
  // Without a page, the move was this child's own, though perhaps on another device.
  if (html) show(() => isNew() && html);
  else pulse("here", isNew);
});
document.addEventListener("pause", () => pulse("here")); // For the hourglass.
document.addEventListener("cut-off", () => (offline.hidden = false));
document.addEventListener("reconnected", () => {
  offline.hidden = true;
  pulse("back");
});

document.addEventListener("click", ({ target }) => {
  const url = target.closest("[data-stand-in]")?.dataset.standIn;
  if (url) fetch(url, { method: "POST", body: new URLSearchParams(csrf) }).catch(() => {});
  if (target.closest("[data-back]")) pulse("back");
});
