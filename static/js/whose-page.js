// A page must not outlive the sign-in that it was made for, since the next child may be looking.

const EVERY_MS = 10000;
const { signIn, signInUrl } = document.body.dataset;

export async function checkSignIn() {
  if (document.hidden) return;
  const answer = await fetch(signInUrl).catch(() => null);
  if (answer?.ok && (await answer.text()) !== signIn) {
    document.body.hidden = true;
    location.replace("/");
  }
}

if (signIn) {
  // A page that listens is told.
  if (!document.getElementById("listening")) setInterval(checkSignIn, EVERY_MS);
  document.addEventListener("visibilitychange", checkSignIn);
}

// Safari keeps pages in memory for the Back button, whatever the server says.
window.addEventListener("pagehide", (event) => (document.body.hidden = event.persisted));
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
