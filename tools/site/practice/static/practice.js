// Answers, hints, drills and progress. Whatever was typed or stored is shown as text.
(() => {
  const root = new URL("..", document.currentScript.src);
  const prefix = `${root.pathname} practice `;
  const { looks, says } = JSON.parse(document.getElementById("practice-words").textContent);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];

  // What the browser will not keep lasts as long as the page.
  const unsaved = new Map();

  function load(key) {
    try {
      return unsaved.get(key) ?? JSON.parse(localStorage.getItem(prefix + key));
    } catch {
      return null;
    }
  }

  function save(key, value) {
    try {
      localStorage.setItem(prefix + key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, value);
    }
    document.querySelector(".unsaved").hidden = unsaved.size === 0;
  }

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  const withCode = (text) => text.split("`").map((part, i) => (i % 2 ? element("code", part) : part));

  function pointer({ see, href }) {
    return href ? Object.assign(element("a", ...withCode(see)), { href: root + href }) : see;
  }

  function show(form, verdict) {
    const { status = "blank", message = "", output, see } = verdict;
    const [mark, word, colour] = looks[status];
    const box = form.querySelector(".feedback");
    const ending = see && message.endsWith(see) ? see : "";
    box.replaceChildren(...withCode(message.slice(0, message.length - ending.length)));
    if (ending) box.append(pointer(verdict));
    if (status !== "blank") box.prepend(element("b", `${mark} ${word}\n`));
    if (output) box.append(element("pre", output));
    box.dataset.outdated = says.outdated;
    box.dataset.status = verdict.status ?? "";
    box.style.setProperty("--look", colour);
  }

  function showProgress() {
    for (const chip of all("[data-state-of]")) {
      const status = load(`status ${chip.dataset.stateOf}`) ?? "blank";
      const [mark, word, colour] = looks[status];
      Object.assign(chip.dataset, { status, mark, word });
      chip.ariaLabel = `${chip.textContent} ${word}`;
      chip.style.setProperty("--look", colour);
    }
    for (const tally of all(".tally")) {
      tally.querySelector(".solved").textContent = all("[data-status=correct]", tally).length;
    }
    const mistakes = (load("recurring") ?? []).map((each) => {
      const times = ` ${says.times.replace("{times}", each.count)} (${each.ids.join(", ")}) · `;
      return element("li", element("b", each.title), times, pointer(each));
    });
    document.querySelector(".recurring")?.replaceChildren(...mistakes);
  }

  const typedIn = (form) => new FormData(form).getAll("answer").join(",");

  function fill(form, typed) {
    for (const field of all("[name=answer]", form)) {
      if (field.matches("[type=radio], [type=checkbox]")) {
        field.checked = typed.split(",").includes(field.value);
      } else field.value = typed;
    }
  }

  async function judge(form, typed) {
    const { problem: id, round, seed, key } = form.dataset;
    const mistakes = load("mistakes") ?? [];
    const request = { id, round: +round, seed: +seed, typed, mistakes, at: Date.now() };
    let verdict;
    form.querySelector(".submit").textContent = says.submit;
    try {
      const reply = await checker.ask(request, (stage) => show(form, { message: says[stage] }));
      save("mistakes", reply.mistakes);
      save("recurring", reply.recurring);
      verdict = reply.verdict;
    } catch (failure) {
      const isOfAnswer = failure === "endless" || failure === "crashed";
      verdict = { status: isOfAnswer ? "error" : "blank", message: says[failure] ?? says.unloaded };
      if (!isOfAnswer) form.querySelector(".submit").textContent = says.retry;
    }
    if (verdict.status !== "blank") {
      save(`status ${key}`, verdict.status);
      save(`verdict ${key}`, { ...verdict, typed });
    }
    show(form, verdict);
    markIfChanged(form, typed);
    showProgress();
  }

  function markIfChanged(form, judged) {
    form.querySelector(".feedback").classList.toggle("outdated", typedIn(form) !== judged);
  }

  let queue = Promise.resolve();

  function connect(form) {
    const { key } = form.dataset;
    const [draft, verdict] = [load(`draft ${key}`), load(`verdict ${key}`)];
    let judged = verdict?.typed;
    if (draft !== null) fill(form, draft);
    if (verdict) show(form, verdict);
    markIfChanged(form, judged);

    form.addEventListener("input", () => {
      save(`draft ${key}`, typedIn(form));
      markIfChanged(form, judged);
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (form.classList.contains("busy")) return;
      const typed = (judged = typedIn(form));
      form.classList.add("busy");
      show(form, { message: says.waiting });
      markIfChanged(form, typed);
      queue = queue
        .then(() => judge(form, typed))
        .catch(reportError)
        .finally(() => form.classList.remove("busy"));
    });
    form.querySelector(".restart")?.addEventListener("click", () => {
      const box = form.elements.answer;
      if (!confirm(says.restart)) return;
      box.value = box.defaultValue;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }

  function connectHints(help) {
    const [hints, button] = [all(".step", help), help.querySelector(".more")];
    const key = `hints ${help.dataset.key}`;
    const reveal = (count) => {
      hints.forEach((hint, index) => (hint.hidden = index >= count));
      button.hidden = count >= hints.length;
      if (count) button.textContent = says.nextHint;
    };
    reveal(load(key) ?? 0);
    button.addEventListener("click", () => {
      save(key, hints.filter((hint) => !hint.hidden).length + 1);
      reveal(load(key));
    });
  }

  function connectDrill(drill) {
    const [tabs, key] = [all(".rounds button", drill), `round ${drill.dataset.key}`];
    const turnTo = (chosen) => {
      all(".round", drill).forEach((round, index) => (round.hidden = index !== chosen));
      tabs.forEach((tab, index) => (tab.ariaPressed = index === chosen));
    };
    turnTo(load(key) ?? 0);
    tabs.forEach((tab, index) =>
      tab.addEventListener("click", () => {
        save(key, index);
        turnTo(index);
      }),
    );
  }

  document.querySelector(".forget")?.addEventListener("click", () => {
    if (!confirm(says.forget)) return;
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    ours.forEach((key) => localStorage.removeItem(key));
    showProgress();
  });
  all("form.answer").forEach(connect);
  all(".help").forEach(connectHints);
  all(".drill").forEach(connectDrill);
  addEventListener("storage", showProgress);
  addEventListener("pageshow", showProgress);
  showProgress();
})();
