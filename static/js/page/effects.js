// A few soft sounds, like a wooden xylophone. They are made here, and so cost no download.
import { output } from "./sounds.js";

const [C, D, E, G, A] = [523, 587, 659, 784, 880];
// For each effect: how loud it is, how long a note rings, and its notes with a beat between.
const EFFECTS = {
  turn: [0.07, 0.07, [G / 2]],
  lay: [0.12, 0.09, [C / 2, G / 2]],
  pair: [0.12, 0.45, [E, A]],
  miss: [0.05, 0.12, [G / 2]],
  ending: [0.13, 0.7, [C, E, G, E, G, 2 * C]],
  comfort: [0.09, 0.8, [C, D, E]],
};
const BEAT_SECONDS = 0.11;

export function playEffect(name) {
  const speakers = output();
  const [loudness, seconds, notes] = EFFECTS[name];
  notes.forEach((frequency, beat) => {
    const start = speakers.currentTime + beat * BEAT_SECONDS;
    const [tone, volume] = [new OscillatorNode(speakers, { frequency, type: "triangle" }), speakers.createGain()];
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(loudness, start + 0.006);
    volume.gain.exponentialRampToValueAtTime(0.0005, start + seconds);
    tone.connect(volume).connect(speakers.destination);
    tone.start(start);
    tone.stop(start + seconds);
  });
}
