// Memory in the page: a tap is answered at once, a miss turns back by itself, and the clock ticks.
import { moveWithArrows } from "../js/game/arrow-keys.js";
import "../js/game/leaving.js";
import "../js/game/pulse.js";
import { isCutOff, onAnswer, sendTap, sinceAnswer, status } from "../js/game/requests.js";
import { preload } from "../js/page/sounds.js";
import { announce } from "../js/game/reactions.js";

const TURNING_MS = 350;
const MOMENT_MS = 300;

const grid = document.getElementById("grid");
const news = document.getElementById("news");
const bubble = document.getElementById("bubble");
let waitingTaps = 0;
// The cards of the move in progress, counting taps that the server has not yet answered.
let inMove = [];
const earlyTaps = [];
let missTimer;

function turnBackMiss() {
  for (const card of grid.querySelectorAll(".missed")) {
    card.className = "card down";
    card.setAttribute("aria-label", card.dataset.hiddenName);
    news.textContent = "";
  }
  // A face stays for as long as its card takes to turn.
  setTimeout(() => grid.querySelectorAll(".down .face").forEach((face) => face.remove()), TURNING_MS);
}

function timeMiss() {
  const { missMs } = bubble.dataset;
  if (missMs === undefined) return; // The answer brought nothing new.
  delete bubble.dataset.missMs;
  clearTimeout(missTimer);
  missTimer = setTimeout(turnBackMiss, missMs);
}

// Only fills in between the server's answers, and stops when they stop.
function showTime() {
  const display = document.getElementById("time");
  if (!display || !status.pulseUrl || sinceAnswer() > status.longestGapMs) return;
  const seconds = Math.floor((Number(status.playedMs) + sinceAnswer()) / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (display.textContent !== text) display.textContent = text;
}

async function tap(card, tappedAt) {
  if (isCutOff() || "othersTurn" in bubble.dataset) return;
  if (waitingTaps && inMove.length === 2) return earlyTaps.push([card, tappedAt]);
  if (!waitingTaps) inMove = [...grid.querySelectorAll(".up, .missed")];
  if (inMove.includes(card) || card.matches(".found")) return;
  inMove = inMove.length === 1 ? [...inMove, card] : [card];
  if (!waitingTaps) turnBackMiss();
  card.toggleAttribute("data-lifted", true);
  waitingTaps++;
  await sendTap({ card: card.value });
  waitingTaps--;
  card.toggleAttribute("data-lifted", false);
  if (!waitingTaps) releaseEarlyTaps();
}

// Nothing is queued past the end of a move, since nobody knows yet whose turn comes. A quick
// child's next tap counts only if the answer is there in a moment, and leaves them the turn.

function releaseEarlyTaps() {
  const taps = earlyTaps.splice(0);
  const hasTurnPassed = document.querySelector(".seat") && grid.querySelector(".missed");
  const areFresh = taps.every(([, tappedAt]) => performance.now() - tappedAt < MOMENT_MS);
  if (areFresh && !hasTurnPassed) taps.forEach((early) => tap(...early));
}

grid.addEventListener("click", ({ target, timeStamp }) => target.closest(".card") && tap(target.closest(".card"), timeStamp));
onAnswer(timeMiss);
onAnswer(announce);
onAnswer(preload);
document.addEventListener("dealt", () => grid.classList.add("shuffled"));
grid.addEventListener("animationend", () => grid.classList.remove("shuffled"));

// The defaults may change with the card sets, and a reload must still find this game.
if (!document.getElementById("panel") && !["grid", "cards"].every((name) => new URLSearchParams(location.search).has(name))) {
  history.replaceState(null, "", `?${document.getElementById("game").dataset.query}`);
}
moveWithArrows(grid);
timeMiss();
setInterval(showTime, 200);
