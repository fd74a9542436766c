// Makes the buttons or links of a grid one stop for Tab. Arrows move, and Home and End go along the row.

export function moveWithArrows(grid) {
  const currentRows = () => [...grid.children].map((row) => [...row.querySelectorAll("button, a")]);
  const stopAt = (chosen) => currentRows().flat().forEach((each) => (each.tabIndex = each === chosen ? 0 : -1));

  stopAt(currentRows()[0][0]);
  grid.addEventListener("focusin", (event) => stopAt(event.target));
  grid.addEventListener("keydown", (event) => {
    const rows = currentRows();
    const y = rows.findIndex((row) => row.includes(event.target));
    if (y < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    const x = rows[y].indexOf(event.target);
    const to = {
      ArrowLeft: [y, x - 1],
      ArrowRight: [y, x + 1],
      ArrowUp: [y - 1, x],
      ArrowDown: [y + 1, x],
      Home: [y, 0],
      End: [y, rows[y].length - 1],
    }[event.key];
    if (!to) return;
    event.preventDefault();
    rows[to[0]]?.[to[1]]?.focus();
  });
}
