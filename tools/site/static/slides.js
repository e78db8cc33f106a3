// Starts a deck, once its fonts have loaded and every slide has been made to fit.
{
  const LEFT = 37;
  const RIGHT = 39;
  const inDeeper = () => Reveal.getIndices().v > 0 && !Reveal.isOverview();

  const start = async () => {
    document.body.getBoundingClientRect(); // a layout asks for the fonts
    await document.fonts.ready;
    document.querySelectorAll(".slide").forEach(fit);
    await Reveal.initialize({
      width: 1280,
      height: 720,
      margin: 0,
      maxScale: 4,
      center: false,
      display: "flex",
      hash: true,
      slideNumber: "c/t",
      controls: false,
      transition: "none",
      scrollActivationWidth: null,
      plugins: [RevealNotes],
      // → skips a 심화 section at its gate, and walks through it once inside.
      keyboard: {
        [LEFT]: () => (inDeeper() ? Reveal.prev() : Reveal.left()),
        [RIGHT]: () => (inDeeper() ? Reveal.next() : Reveal.right()),
      },
    });
    // Only now, because splitting a slide copies its elements.
    const script = Object.assign(document.createElement("script"), { src: "../_static/explorer.js" });
    document.body.append(script);
  };

  const actions = {
    ".fold button": () => Reveal.nextFragment(),
    ".navigate-into": () => Reveal.down(),
    ".navigate-past": () => Reveal.right(),
  };
  document.addEventListener("click", ({ target }) => {
    for (const [button, act] of Object.entries(actions)) {
      if (!target.matches(button)) continue;
      target.blur();
      act();
    }
  });

  // A focused slider keeps the arrow keys. Any other key, a clicker's above all, is the deck's.
  document.addEventListener(
    "keydown",
    ({ target, key }) => {
      const keeps = key.startsWith("Arrow") || ["Tab", "Shift", "Home", "End"].includes(key);
      if (target.matches(".explorer input") && !keeps) target.blur();
    },
    { capture: true },
  );

  // The speaker's window starts with no style sheet of ours, so no Hangul and no maths.
  window.addEventListener("message", ({ source }) => {
    if (source?.opener !== window || source.document.querySelector("link")) return;
    for (const { href } of document.querySelectorAll("link[rel=stylesheet]:not([href*=reveal])")) {
      const link = source.document.createElement("link");
      source.document.head.append(Object.assign(link, { rel: "stylesheet", href }));
    }
  });

  start();
}
