// The cards' sounds. They are fetched beforehand, and played through Web Audio, since Safari lets
// an audio element start only within a tap, and a card's sound comes with the server's answer.

const files = new Map();
let speakers, playing, wanted;

function fetched(url) {
  if (!files.has(url)) {
    const file = fetch(url).then((answer) => (answer.ok ? answer.arrayBuffer() : Promise.reject()));
    files.set(url, file);
    file.catch(() => files.delete(url));
  }
  return files.get(url);
}

export function preload() {
  document.querySelectorAll("#preload [data-sound]").forEach((each) => fetched(each.dataset.sound));
}

export async function play(url) {
  wanted = url;
  // Decoding uses up its input, hence the copy.
  const sound = await fetched(url).then((file) => speakers?.decodeAudioData(file.slice(0))).catch(() => null);
  if (!sound || wanted !== url) return;
  playing?.stop();
  playing = Object.assign(speakers.createBufferSource(), { buffer: sound });
  playing.connect(speakers.destination);
  playing.start();
}

// A tap on a card that is showing plays its sound again.
document.addEventListener("click", ({ target }) => {
  if (!document.querySelector("[data-sound]")) return;
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // Past an iPad's silent mode.
  speakers ??= new (window.AudioContext ?? window.webkitAudioContext)();
  speakers.resume();
  const face = target.closest("button:not(.down)")?.querySelector("[data-sound]");
  if (face) play(face.dataset.sound);
}, { capture: true });

preload();
