// The three secret pictures. None occurs twice in a secret, so a double tap counts once.

const form = document.querySelector(".pad");
const slots = [...form.querySelectorAll("output")];
const buttons = [...form.querySelectorAll(".pictures button")];
const chosen = [];
// Long enough to see the third picture land, and to take it back.
const SENDING_MS = 400;
let sending;

function show() {
  buttons.forEach((button) => button.setAttribute("aria-disabled", chosen.includes(button)));
  slots.forEach((slot, place) => (slot.textContent = chosen[place]?.textContent ?? ""));
  clearTimeout(sending);
  if (chosen.length === slots.length) sending = setTimeout(send, SENDING_MS);
}

function send() {
  for (const { value } of chosen) form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "picture", value }));
  form.style.pointerEvents = "none";
  form.submit();
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    if (chosen.includes(button) || chosen.length === slots.length) return;
    chosen.push(button);
    show();
  });
}

document.getElementById("undo")?.addEventListener("click", () => {
  chosen.pop();
  show();
});
