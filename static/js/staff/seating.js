// Moves a pupil to the table that is chosen, and draws the groups anew when their size changes.

const form = document.getElementById("seating");
const mostSeats = () => form.querySelector("[name=cards]:checked")?.dataset.mostSeats;
const drawnFor = form && mostSeats();

function move(select) {
  let table = form.querySelector(`[data-table="${select.value}"]`);
  if (!table) {
    table = Object.assign(document.createElement("fieldset"), { innerHTML: "<legend></legend>" });
    table.dataset.table = select.value;
    table.firstChild.textContent = select.selectedOptions[0].text;
    form.querySelector(".groups").append(table);
  }
  table.append(select.parentNode);
  select.focus();
}

form?.addEventListener("change", ({ target }) => {
  if (target.name.startsWith("table-")) return move(target);
  if (target.name !== "size" && mostSeats() === drawnFor) return;
  const redraw = form.querySelector("[name=redraw]");
  redraw.value = "game";
  delete form.dataset.sentAt; // It is no double click.
  redraw.click();
});
if (form) form.querySelector(".table-size").hidden = drawnFor === "2";
