// Indentation for a plain text box.

const STEP = "    ";

// Unlike setting the value, this keeps the browser's undo history.
const type = (text) => document.execCommand("insertText", false, text);

export function indentLikePython(editor) {
  indentWithTab(editor);
  editor.addEventListener("beforeinput", (event) => {
    const { value, selectionStart: start, selectionEnd: end } = editor;
    const line = value.slice(0, start).split("\n").at(-1);
    const indent = line.match(/^ */)[0];
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      const deeper = line.trimEnd().endsWith(":") ? STEP : "";
      type(`\n${indent}${deeper}`);
    } else if (event.inputType === "deleteContentBackward" && start === end) {
      if (line && line === indent) editor.selectionStart -= line.length % STEP.length || STEP.length;
    }
  });
}

// Tab indents only once the reader is working in the box, and until Escape. So someone who is
// tabbing through the page passes on, and nobody is trapped.
function indentWithTab(editor) {
  let working = false;
  for (const name of ["pointerdown", "input"]) editor.addEventListener(name, () => (working = true));
  editor.addEventListener("blur", () => {
    if (document.activeElement !== editor) working = false; // not on a switch to another window
  });
  editor.addEventListener("keydown", (event) => {
    if (["Shift", "Control", "Alt", "Meta"].includes(event.key)) return;
    if (event.key !== "Tab") working = event.key !== "Escape";
    else if (working && !event.ctrlKey && !event.altKey && !event.metaKey) {
      event.preventDefault();
      if (event.shiftKey) changeLines(editor, (line) => line.replace(/^ {1,4}/, ""));
      else if (editor.selectionStart === editor.selectionEnd) type(STEP);
      else changeLines(editor, (line) => STEP + line);
    }
  });
}

/** Changes the start of each line that the selection touches, and keeps the selection. */
function changeLines(editor, change) {
  const { value, selectionStart: start, selectionEnd: end } = editor;
  const from = value.slice(0, start).lastIndexOf("\n") + 1;
  const to = `${value}\n`.indexOf("\n", Math.max(start, end - 1));
  const lines = value.slice(from, to).split("\n");
  const changed = lines.map(change);
  const growth = changed.join("\n").length - (to - from);
  if (growth === 0) return;
  editor.setSelectionRange(from, to);
  type(changed.join("\n"));
  const firstGrowth = changed[0].length - lines[0].length;
  editor.setSelectionRange(Math.max(from, start + firstGrowth), Math.max(from, end + growth));
}
