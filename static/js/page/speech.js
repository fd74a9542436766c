// Reads prompts and cards aloud once the speaker button is on. Only a voice on the device is
// used, since any other would send the text to another host. With none, the button stays hidden.

const button = document.getElementById("speaker");
const language = document.documentElement.lang;
const accepted = language === "en" ? /^en\b/i : /^(nb|nn|no)\b/i;
let voice;

const isOn = () => button.getAttribute("aria-pressed") === "true";

function say(text) {
  if (!voice || !isOn() || !text) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

function sayPrompt() {
  say([...document.querySelectorAll("[data-prompt]")].map((part) => part.innerText).join("\n"));
}

// After a game's answer: takes a screen reader to the ending, and reads out what is new.
export function announce() {
  const news = document.getElementById("news").dataset;
  const { spoken } = news;
  if (spoken === undefined) return;
  delete news.spoken;
  const ending = document.getElementById("ending");
  if (!ending) return say(spoken);
  ending.focus();
  sayPrompt();
}

function findVoice() {
  voice = speechSynthesis.getVoices().find((each) => each.localService && accepted.test(each.lang.replace("_", "-")));
  button.hidden = !voice || !document.querySelector("[data-prompt]");
}

if (window.speechSynthesis) {
  speechSynthesis.onvoiceschanged = findVoice;
  findVoice();
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", !isOn());
    speechSynthesis.cancel();
    sayPrompt();
  });
}
