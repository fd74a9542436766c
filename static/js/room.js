// The open tables and the wait at one, redrawn as classmates come and go.
import "./patch.js";

document.addEventListener("news", ({ detail }) => htmx.swap(document.body, detail.html, { swapStyle: "none" }));
