/* global JUDGE */
// Runs first in each frame, and tells the server what the judge says whenever that changes.
(() => {
  document.currentScript.remove();
  const NAME = Symbol.for("witness");
  const { now } = Date;
  const { stringify } = JSON;

  function witness() {
    const inputs = { pressed: 0, keyed: 0 };
    let last = null;
    let count = 0;
    const tell = (kind, details) => {
      const event = { kind, time: now() / 1000, count: count++, ...inputs, ...details };
      navigator.sendBeacon("/_witness", stringify(event));
    };
    const look = (dialog = "") => {
      let verdict;
      try {
        verdict = JUDGE(dialog);
      } catch {
        return; // The game has yet to start.
      }
      if (verdict && stringify(verdict) !== last) {
        last = stringify(verdict);
        tell("verdict", verdict);
      }
    };
    const input = (name) => {
      look();
      inputs[name] = now() / 1000;
    };
    tell("load");
    setInterval(look, 50);
    // This is not fired for the browser's own reload, but only for one that the page asks for.
    window.navigation.addEventListener("navigate", (event) => {
      if (!event.destination.sameDocument) tell("leave");
    });
    return { tell, look, input };
  }

  const { tell, look, input } = (top[NAME] ??= witness());
  addEventListener("pointerdown", () => input("pressed"), true);
  addEventListener("keydown", () => input("keyed"), true);
  addEventListener("pointerup", () => setTimeout(look), true);
  addEventListener(
    "click",
    (event) => {
      const link = event.target.closest?.("a[href]")?.getAttribute("href");
      if (link && !/^(#|javascript:)/.test(link)) tell("link", { link });
    },
    true,
  );
  // A game may tell its end in a dialog and then start again, with no moment in between.
  for (const name of ["alert", "confirm", "prompt"]) {
    const show = window[name].bind(window);
    window[name] = (...words) => {
      look(String(words[0]));
      return show(...words);
    };
  }
})();
