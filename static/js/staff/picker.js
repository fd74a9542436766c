// Shows one game's cards and settings at a time.
const tabs = [...document.querySelectorAll("[data-tab-for]")];
const cards = [...document.querySelectorAll("[name=cards]")];
const picked = () => cards.find((each) => each.checked);

function show(game) {
  tabs.forEach((tab) => tab.setAttribute("aria-pressed", tab.dataset.tabFor === game));
  cards.forEach((each) => (each.closest("label").hidden = each.dataset.game !== game));
  document.querySelectorAll("[data-settings-of]").forEach((part) => (part.hidden = part.dataset.settingsOf !== game));
}

// What is picked must be in view: the same cards in the other game, or else its first.
function changeTo(game) {
  show(game);
  if (!picked() || picked().dataset.game === game) return;
  const own = cards.filter((each) => each.dataset.game === game);
  const slug = (each) => each.value.split(":")[1];
  (own.find((each) => slug(each) === slug(picked())) ?? own[0])?.click();
  scrollToPicked();
}

// The list scrolls by itself, so that the page does not jump.
export function scrollToPicked() {
  const option = picked()?.closest("label");
  const list = option?.parentElement;
  if (list) list.scrollTop = Math.max(0, option.offsetTop + option.offsetHeight + 40 - list.clientHeight);
}

tabs.forEach((tab) => tab.addEventListener("click", () => changeTo(tab.dataset.tabFor)));
show(picked()?.dataset.game ?? tabs[0]?.dataset.tabFor);
scrollToPicked();
