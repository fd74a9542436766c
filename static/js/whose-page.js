// A page must not outlive the sign-in that it was made for, since the next child may be looking.

const EVERY_MS = 10000;
const { signIn, signInUrl } = document.body.dataset;

async function check() {
  if (document.hidden) return;
  const answer = await fetch(signInUrl).catch(() => null);
  if (answer?.ok && (await answer.text()) !== signIn) {
    document.body.hidden = true;
    location.replace("/");
  }
}

if (signIn) {
  setInterval(check, EVERY_MS);
  document.addEventListener("visibilitychange", check);
}

// Safari keeps pages in memory for the Back button, whatever the server says.
window.addEventListener("pagehide", (event) => (document.body.hidden = event.persisted));
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
