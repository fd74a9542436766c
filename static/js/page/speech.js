// Says prompts and cards, one thing at a time. A card's own sound goes before the device's voice.
// Only a voice on the device is used, since any other would send the text to another host.
import { decoded, isAwake, play, stop, wake } from "./sounds.js";

const CAPTION_MS = 2500;
const NORWEGIAN = /^(nb|nn|no)$/;

const button = document.getElementById("speaker");
const synthesis = window.speechSynthesis;
let turn = 0;

const isOn = () => button?.getAttribute("aria-pressed") === "true";
const family = (language) => language.toLowerCase().split(/[-_]/)[0].replace(NORWEGIAN, "no");

function voiceFor(language) {
  const wanted = family(language || document.documentElement.lang);
  return synthesis?.getVoices().find((each) => each.localService && family(each.lang) === wanted);
}

function speak(text, voice) {
  return new Promise((resolve) => {
    const options = { voice, lang: voice.lang, onend: resolve, onerror: resolve };
    synthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), options));
    setTimeout(resolve, 800 + 90 * text.length); // Safari does not always say that it has ended.
  });
}

function caption(text, lang) {
  document.querySelector(".caption")?.remove();
  const shown = Object.assign(document.createElement("p"), { className: "caption", textContent: text, dir: "auto" });
  if (lang) shown.lang = lang;
  document.body.append(shown);
  setTimeout(() => shown.remove(), CAPTION_MS);
}

async function sayPart(part, own) {
  const { name = part, sound } = part.dataset ?? {};
  const language = part.getAttribute?.("lang");
  const voice = voiceFor(language);
  if (!sound) return voice && isOn() && speak(name, voice);
  if (!isAwake()) return;
  const buffer = await decoded(sound);
  if (own !== turn) return;
  if (buffer) return play(buffer);
  return voice ? speak(name, voice) : caption(name, language);
}

// Each part is a text in the page's language, or a card's face. What was being said is cut short.
export async function say(...parts) {
  const wanted = parts.filter(Boolean);
  if (!wanted.some((part) => isOn() || part.dataset?.sound)) return;
  const own = hush();
  for (const part of wanted) if (own === turn) await sayPart(part, own);
}

function hush() {
  synthesis?.cancel();
  stop();
  return ++turn;
}

function sayPrompt() {
  const prompts = [...document.querySelectorAll("[data-prompt]")];
  say(...prompts.map((each) => each.querySelector(".face") ?? each.innerText));
}

// After a game's answer: takes a screen reader to the ending, and says what is new.
export function announce() {
  const news = document.getElementById("news").dataset;
  const { spoken, about } = news;
  if (spoken === undefined) return;
  delete news.spoken;
  const ending = document.getElementById("ending");
  const face = about && document.querySelector(`#${about} .face`);
  if (!ending) return say(face, spoken);
  ending.focus();
  say(face, ...[...document.querySelectorAll("[data-prompt]:not(#asked)")].map((each) => each.innerText));
}

// A tap on a card that is showing plays its sound again.
document.addEventListener("click", ({ target }) => {
  if (!document.querySelector("[data-sound]")) return;
  wake();
  const face = target.closest("button:not(.down)")?.querySelector("[data-sound]");
  if (face) say(face);
}, { capture: true });

if (synthesis && button) {
  synthesis.onvoiceschanged = () => (button.hidden = !voiceFor() || !document.querySelector("[data-prompt]"));
  synthesis.onvoiceschanged();
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", !isOn());
    hush();
    sayPrompt();
  });
}
