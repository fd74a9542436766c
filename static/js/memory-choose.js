// Offers only the grids that the chosen card set can fill, and none for a deck.

const grids = [...document.querySelectorAll("[name=grid]")];

function fitGrids() {
  const chosen = document.querySelector("[name=cards]:checked")?.dataset ?? {};
  document.getElementById("grids").disabled = "noGrid" in chosen;
  grids.forEach((grid) => (grid.disabled = Number(grid.dataset.pairs) > Number(chosen.pairs)));
  if (grids.some((grid) => grid.checked && grid.disabled)) grids.filter((grid) => !grid.disabled).pop().checked = true;
}

if (grids.length) {
  document.addEventListener("change", fitGrids);
  fitGrids();
}
