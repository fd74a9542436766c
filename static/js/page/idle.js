// Warns a child before the idle sign-out, and lets them put it off.
import { say } from "./speech.js";

const WARN_SECONDS = 90;
const ASK_EVERY_SECONDS = 300;
const ASK_WHILE_SHOWN_SECONDS = 15;

const dialog = document.getElementById("idle");
let timer;

// Only the server knows, since the child may be playing in another tab.
async function check() {
  clearTimeout(timer);
  const answer = await fetch(document.body.dataset.signInUrl).catch(() => null);
  const left = Number(answer?.headers.get("X-Seconds-Left") ?? WARN_SECONDS + ASK_WHILE_SHOWN_SECONDS);
  const isDue = left <= WARN_SECONDS && !dialog.inert;
  if (isDue && !dialog.open) {
    dialog.showModal?.();
    say(dialog.querySelector("h2").textContent);
  }
  if (!isDue && dialog.open) dialog.close("no longer due");
  const seconds = Math.max(ASK_WHILE_SHOWN_SECONDS, Math.min(left - WARN_SECONDS, ASK_EVERY_SECONDS));
  timer = setTimeout(check, 1000 * seconds);
}

// Any tap or key will do, also one beside the button.
dialog.addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => {
  const { url, csrf } = dialog.dataset;
  if (dialog.returnValue !== "no longer due") navigator.sendBeacon(url, new URLSearchParams({ csrfmiddlewaretoken: csrf }));
  dialog.returnValue = "";
});
document.addEventListener("visibilitychange", () => !document.hidden && check());
timer = setTimeout(check, 1000 * ASK_EVERY_SECONDS);
