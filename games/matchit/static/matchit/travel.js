// Sends cards across the table: from a hand to the discards, and from the pile to a hand.
import { isCalm } from "../js/game/reactions.js";

const TRAVEL_MS = 450;
const STAGGER_MS = 180;

const centre = (box) => [box.left + box.width / 2, box.top + box.height / 2];

function arrive(card, from, order) {
  const to = card.getBoundingClientRect();
  const [x, y] = centre(from).map((value, axis) => value - centre(to)[axis]);
  const resting = getComputedStyle(card).transform.replace("none", "");
  card.animate([{ transform: `translate(${x}px, ${y}px) ${resting}`, zIndex: 3 }, { transform: resting || "none", zIndex: 3 }], {
    duration: TRAVEL_MS,
    delay: order * STAGGER_MS,
    easing: "ease-out",
    fill: "backwards",
  });
}

// `moves` is the server's list of "laid:SEAT:COUNT" and "drew:SEAT:COUNT".
export function travel(moves, tappedAt) {
  if (isCalm()) return;
  for (const [name, seat, count] of moves) {
    const hand = document.querySelector(`#hand[data-seat="${seat}"]`);
    const place = document.querySelector(`.seat[data-seat="${seat}"]`);
    const [target, from] =
      name === "laid"
        ? [document.querySelector(".heap"), tappedAt ?? place.getBoundingClientRect()]
        : [hand ?? place, document.querySelector(".pile").getBoundingClientRect()];
    [...target.querySelectorAll(".playing-card")].slice(-count).forEach((card, order) => arrive(card, from, order));
  }
}
