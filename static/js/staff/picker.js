// Shows the settings of the game whose cards are picked, and of no other.
function showSettings() {
  const game = document.querySelector("[name=cards]:checked")?.dataset.game;
  for (const part of document.querySelectorAll("[data-settings-of]")) {
    part.hidden = Boolean(game) && part.dataset.settingsOf !== game;
  }
}

document.addEventListener("change", showSettings);
showSettings();
