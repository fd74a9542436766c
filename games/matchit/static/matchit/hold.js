// A child who is still tapping, or still pressing Enter, must not hit what has just appeared: the
// next player's hand, the button that shows it, the colours, or the choices after the ending.
const QUIET_MS = 900;
const LONGEST_HOLD_MS = 3000;
// Within one child's own turn, only a second Enter is to be feared: it lands where the focus went.
const BRIEF_MS = 600;

const game = document.getElementById("game");
const hand = document.getElementById("hand");
let mayLastUntil = -Infinity;
let timer;
let before = showing();

function showing() {
  const has = (selector) => Boolean(game.querySelector(selector));
  return { seat: hand.dataset.seat, isCovered: has(".curtain"), isNaming: has(".colours"), isOver: has(".ways-on") };
}

function releaseAfter(ms) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    for (const part of game.querySelectorAll(".held")) {
      part.classList.remove("held");
      part.removeAttribute("aria-disabled");
    }
  }, ms);
}

function hold(selector, untilQuiet) {
  const part = game.querySelector(selector);
  part.classList.add("held");
  part.setAttribute("aria-disabled", true);
  mayLastUntil = performance.now() + (untilQuiet ? LONGEST_HOLD_MS : 0);
  releaseAfter(untilQuiet ? QUIET_MS : BRIEF_MS);
}

export function holdWhatAppeared(usesKeyboard) {
  const [was, now] = [before, showing()];
  before = now;
  if (now.isOver && !was.isOver) hold(".ways-on", true);
  else if (now.seat !== was.seat || (now.isCovered && !was.isCovered)) hold("#hand", true);
  else if (!usesKeyboard) return;
  else if (now.isNaming && !was.isNaming) hold(".colours", false);
  else if (now.isCovered !== was.isCovered || now.isNaming !== was.isNaming) hold("#hand", false);
}

const goOnHolding = () => performance.now() < mayLastUntil && releaseAfter(QUIET_MS);
game.addEventListener("pointerdown", goOnHolding);
game.addEventListener("keydown", ({ key }) => (key === "Enter" || key === " ") && goOnHolding());
game.addEventListener("click", (event) => event.target.closest(".held") && event.stopPropagation(), { capture: true });
