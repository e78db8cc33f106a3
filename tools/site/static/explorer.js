// Moves each .explorer through its film, which is loaded when the explorer comes into view.
{
  const play = (explorer, film) => {
    const sliders = [...explorer.querySelectorAll("input")];
    const panels = explorer.querySelector(".panels");
    panels.innerHTML = film.panels
      .map((box) => `<svg viewBox="${box}" style="--width: ${box[2]}" aria-hidden="true">
        ${film.still}<g class="moving"></g></svg>`)
      .join("");
    const layers = panels.querySelectorAll(".moving");

    const show = () => {
      let position = 0;
      sliders.forEach((slider, n) => {
        const { stops } = film.sliders[n];
        position = position * stops.length + slider.valueAsNumber;
        slider.ariaValueText = slider.nextElementSibling.textContent = stops[slider.value];
      });
      const [line, pieces] = film.frames[position];
      explorer.querySelector("output").textContent = line;
      layers.forEach((layer, n) => {
        layer.innerHTML = pieces[n].map((piece) => film.pieces[piece]).join("");
      });
    };
    explorer.addEventListener("input", show);
    show();
  };

  const load = (explorer) => {
    const script = document.createElement("script");
    script.src = explorer.dataset.film;
    script.onload = () => play(explorer, script.film);
    script.onerror = () => (explorer.querySelector("output").textContent = explorer.dataset.failed);
    document.head.append(script);
  };

  const watcher = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      watcher.unobserve(target);
      load(target);
    }
  });
  document.querySelectorAll(".explorer").forEach((explorer) => watcher.observe(explorer));
}
