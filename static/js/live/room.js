// The open tables and the wait at one, redrawn as classmates come and go.
import { showParts } from "../page/patch.js";

document.addEventListener("news", ({ detail }) => showParts(detail.html));
