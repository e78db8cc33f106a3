// Makes a slide fit by measuring it. Type never shrinks: spare sentences go, and the rest is split.
const fit = (() => {
  const UNITS = "p, li, tbody tr, .row, div.formula, figure, .explorer, nav, .rich > div > div";

  // The smallest parts that a split may separate.
  const unitsOf = (slide) =>
    [...slide.querySelector(".body").querySelectorAll(UNITS)]
      .filter((unit) => !unit.parentElement.closest("p, li, tr, .explorer"))
      .filter((unit) => unit.matches("p, li, tr, .explorer") || !unit.querySelector(UNITS));
  const isSpare = (unit) => unit.matches(".spare");
  const blockOf = (unit) => unit.closest("pre, table, ul, ol, .answer, .exhibit, .lead, .reading");

  const show = (slide, shown) => {
    unitsOf(slide).forEach((unit) => unit.classList.toggle("off", !shown.includes(unit)));
    const blocks = ".lead, .exhibit, .result, .reading, .fold, .rich, pre, table, ul, ol";
    for (const block of slide.querySelector(".body").querySelectorAll(blocks)) {
      if (block.closest("p, li, tr")) continue;
      block.classList.toggle("off", !shown.some((unit) => block.contains(unit)));
    }
  };

  const fits = (slide, shown) => {
    show(slide, shown);
    const body = slide.querySelector(".body");
    return body.scrollHeight <= body.clientHeight && body.scrollWidth <= body.clientWidth;
  };

  // Where the next slide starts. An exhibit stays whole, and with its reading, if it can.
  const breakOf = (slide, needed) => {
    const start = needed.findIndex((unit) => unit.closest(".exhibit"));
    const exhibit = needed.filter((unit) => unit.closest(".exhibit"));
    const after = start + exhibit.length;
    const led = fits(slide, needed.slice(0, after));
    if (led && slide.matches(".live")) return after; // but an explorer stays with its task
    if (start > 0 && fits(slide, needed.slice(start))) return start;
    if (start > 0 && !led && fits(slide, exhibit)) return start;
    let end = needed.length - 1;
    while (end > 1 && !fits(slide, needed.slice(0, end))) end--;
    const block = needed.filter((unit) => blockOf(unit) === blockOf(needed[end]));
    const first = needed.indexOf(block[0]);
    const result = needed.findIndex((unit) => unit.closest(".result"));
    if (result > 0 && result < end && fits(slide, needed.slice(result))) return result;
    if (first === end || (first > 0 && fits(slide, block))) return first;
    return first + Math.ceil(block.length / Math.ceil(block.length / (end - first)));
  };

  const split = (slide, unit) => {
    const next = slide.cloneNode(true);
    const [units, copies] = [unitsOf(slide), unitsOf(next)];
    const spares = units.filter((other) => isSpare(other) && blockOf(other) === blockOf(unit));
    const opens = !units.some(
      (other, n) => n < units.indexOf(unit) && !isSpare(other) && blockOf(other) === blockOf(unit),
    );
    const at = Math.min(...[unit, ...(opens ? spares : [])].map((other) => units.indexOf(other)));
    for (const list of next.querySelectorAll("ol")) {
      list.start += copies.slice(0, at).filter((copy) => copy.parentElement === list).length;
    }
    units.slice(at).forEach((later) => later.remove());
    copies.slice(0, at).forEach((earlier) => earlier.remove());
    copies[at].closest(".fragment")?.classList.remove("fragment"); // or the slide would open blank
    slide.after(next);
    return next;
  };

  return (slide) => {
    for (const label of slide.querySelectorAll("td:first-child")) {
      label.classList.toggle("short", label.textContent.length <= 16);
    }
    if (slide.matches(".again") && !fits(slide, unitsOf(slide))) {
      slide.querySelector(".exhibit")?.remove();
    }
    const units = unitsOf(slide);
    let shown = units.filter((unit) => !isSpare(unit));
    if (shown.length > 1 && !fits(slide, shown)) {
      const next = split(slide, shown[breakOf(slide, shown)]);
      return [slide, next].forEach(fit);
    }
    // The reading and the lead take turns, and each stops at its first sentence that does not fit.
    const queues = [".reading", ".lead"].map((kind) =>
      units.filter((unit) => isSpare(unit) && unit.closest(kind)),
    );
    for (const queue of queues) {
      const spare = queue.shift();
      if (!spare || (shown.length && !fits(slide, [...shown, spare]))) continue;
      shown = [...shown, spare];
      queues.push(queue);
    }
    slide.classList.add("roomy");
    slide.classList.toggle("roomy", fits(slide, shown));
    slide.querySelectorAll(".off").forEach((part) => part.remove());
  };
})();
