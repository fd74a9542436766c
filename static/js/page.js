import "./speech.js";
import "./whose-page.js";

// A double click must not send a form twice, and add a pupil twice.
window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (event.timeStamp - form.dataset.sentAt < 3000) event.preventDefault();
  else form.dataset.sentAt = event.timeStamp;
});
