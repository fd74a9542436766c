// The map is one stop for Tab, and arrows move within it.
import { moveWithArrows } from "../game/arrow-keys.js";
import "../page/patch.js";

let arranged;

function arrange() {
  const cells = document.getElementById("cells");
  if (cells && cells !== arranged) moveWithArrows(cells);
  arranged = cells;
}

document.addEventListener("htmx:afterRequest", arrange);
arrange();
