// A code box. Tab indents only while the learner is editing, and Escape gives it back.
for (const box of document.querySelectorAll(".answer textarea")) {
  const INDENT = "    ";
  let editing = false;

  // Unlike setting the value, this keeps the undo history and fires "input".
  const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);
  const lineStart = () => box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;
  const fit = () => (box.rows = Math.min(box.value.split("\n").length + 2, 30));

  function shiftLines(outward) {
    const { selectionStart: from, selectionEnd: to, value } = box;
    const start = lineStart();
    const end = `${value}\n`.indexOf("\n", Math.max(from, to - 1));
    const lines = value.slice(start, end);
    const shifted = outward ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^/gm, INDENT);
    if (shifted === lines) return;
    box.setSelectionRange(start, end);
    type(shifted);
    const caret = Math.max(start, to + shifted.length - lines.length);
    box.setSelectionRange(from === to ? caret : start, caret);
  }

  function newLine() {
    const line = box.value.slice(lineStart(), box.selectionStart);
    type(`\n${line.match(/^ */)[0]}${line.trimEnd().endsWith(":") ? INDENT : ""}`);
  }

  box.addEventListener("keydown", (event) => {
    const modified = event.shiftKey || event.ctrlKey || event.metaKey;
    if (event.isComposing || event.key === "Shift") return;
    if (event.key !== "Tab") editing = event.key !== "Escape";
    if (event.key === "Enter" && modified) box.form.requestSubmit();
    else if (event.key === "Enter") newLine();
    else if (event.key === "Tab" && editing) shiftLines(event.shiftKey);
    else return;
    event.preventDefault();
  });
  box.addEventListener("pointerdown", () => (editing = true));
  box.addEventListener("blur", () => (editing = false));
  box.addEventListener("input", fit);
  fit();
}
