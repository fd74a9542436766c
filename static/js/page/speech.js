// Says prompts and cards, one thing at a time. A card's own sound goes before the device's voice.
// Only a voice on the device is used, since any other would send the text to another host.
import { decoded, output, play, stop, wake } from "./sounds.js";

const CAPTION_MS = 2500;
// A page that opens this soon after a tap is the answer to it, and may speak.
const TAP_LASTS_MS = 3000;

const button = document.getElementById("speaker");
const synthesis = window.speechSynthesis;
const { saveUrl, csrf } = button.dataset;
// A page without a prompt has no button, and so no choice that could silence it.
const isGuests = !saveUrl && !("forClass" in button.dataset) && document.querySelector("[data-prompt]");
// "on", "off" or "never". While nobody has chosen, only the cards' own sounds are heard.
let sound = (isGuests && localStorage.getItem("sound")) || button.dataset.choice;
let isTapped = Date.now() - sessionStorage.getItem("tapped") < TAP_LASTS_MS;
let turn = 0;

const isMuted = () => sound === "off" || sound === "never";
const mayBeHeard = () => isTapped && !document.hidden && !document.querySelector("#pause:not([hidden])");
export const isOn = () => sound === "on" && mayBeHeard();
const family = (language) => language.toLowerCase().split(/[-_]/)[0].replace(/^n[bn]$/, "no");

export function voiceFor(language) {
  const wanted = family(language || document.documentElement.lang);
  return synthesis?.getVoices().find((each) => each.localService && family(each.lang) === wanted);
}

export function speak(text, voice) {
  return new Promise((resolve) => {
    const options = { voice, lang: voice.lang, onend: resolve, onerror: resolve };
    synthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), options));
    setTimeout(resolve, 800 + 90 * text.length); // Safari does not always say that it has ended.
  });
}

function caption(text) {
  document.querySelector(".caption")?.remove();
  const shown = Object.assign(document.createElement("p"), { className: "caption", textContent: text, dir: "auto" });
  document.body.append(shown);
  setTimeout(() => shown.remove(), CAPTION_MS);
}

async function sayPart(part, own) {
  const { name = part, sound: url } = part.dataset ?? {};
  const voice = voiceFor(part.getAttribute?.("lang"));
  if (!url) return voice && isOn() && speak(name, voice);
  // With nothing but its loudspeaker to show, a silent card would be blank.
  if (isMuted()) return part.children.length === 1 && caption(name);
  wake();
  const buffer = await decoded(url);
  if (own !== turn) return;
  synthesis?.cancel();
  if (buffer) return output().state === "running" && play(buffer);
  return voice ? speak(name, voice) : caption(name);
}

// Each part is a text in the page's language, or a card's face. What was being said is cut short.
export async function say(...parts) {
  const wanted = parts.filter((part) => part && (isOn() || part.dataset?.sound));
  if (!wanted.length || !mayBeHeard()) return;
  const own = hush();
  for (const part of wanted) if (own === turn) await sayPart(part, own);
}

function hush() {
  synthesis?.cancel();
  stop();
  return ++turn;
}

export const prompts = () =>
  [...document.querySelectorAll("[data-prompt]")].map((each) => (each.id === "asked" ? each.querySelector(".face") : each.innerText));

// A tap says again what is showing: a card, a choice, or the tiger's words.
function sayTapped(target) {
  const card = target.closest("button:not(.down), [role=img], .option");
  const face = card?.querySelector(".face[data-name]");
  if (card?.matches(".option")) say(card.innerText);
  else if (card?.closest("#cards")) return; // A tap there is an answer.
  else if (face || card?.matches("[role=img], [name=card][aria-disabled]")) say(face ?? card.getAttribute("aria-label"));
  else if (!card && target.closest("[data-prompt], .tiger")) say(...prompts());
}

function showButton() {
  const hasSomething = sound || voiceFor() || document.querySelector("[data-sound]");
  button.hidden = sound === "never" || !hasSomething || !document.querySelector("[data-prompt]");
  button.setAttribute("aria-pressed", sound === "on");
}

document.addEventListener("click", ({ target }) => {
  isTapped = true;
  sessionStorage.setItem("tapped", Date.now());
  if (sound === "on" || document.querySelector("[data-sound]")) wake();
  sayTapped(target);
}, { capture: true });

button.addEventListener("click", () => {
  sound = sound === "on" ? "off" : "on";
  if (isGuests) localStorage.setItem("sound", sound);
  if (saveUrl) navigator.sendBeacon(saveUrl, new URLSearchParams({ sound, csrfmiddlewaretoken: csrf }));
  showButton();
  hush();
  wake();
  if (sound === "on") say(...prompts());
});

for (const name of ["visibilitychange", "pause"]) document.addEventListener(name, hush);
window.addEventListener("pagehide", hush);
if (synthesis) synthesis.onvoiceschanged = showButton;
showButton();
say(...prompts());
