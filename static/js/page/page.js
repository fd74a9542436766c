import "./speech.js";
import "./whose-page.js";

// A double click must not send a form twice, and add a pupil twice.
window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (event.timeStamp - form.dataset.sentAt < 3000) event.preventDefault();
  else form.dataset.sentAt = event.timeStamp;
});

// Nor must a child's second tap land on the page that the first one opened.
const DOUBLE_TAP_MS = 450;
const shownAt = performance.now();
let isFinger = false;
window.addEventListener("pointerdown", (event) => (isFinger = event.pointerType === "touch"), { capture: true });
window.addEventListener("click", (event) => {
  if (event.timeStamp - shownAt > DOUBLE_TAP_MS || !(isFinger || event.detail > 1)) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });
