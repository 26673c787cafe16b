// One {try-python} box: its editor, its buttons and its result.

import { indentLikePython } from "./editor.js";
import { runPython } from "./runtime.js";

const CONTROLS = `
  <textarea aria-label="Your Python code" spellcheck="false" autocapitalize="off"
    autocomplete="off" autocorrect="off" wrap="off"></textarea>
  <div class="controls">
    <button type="button" class="button primary run">Run and check</button>
    <button type="button" class="button stop" disabled>Stop</button>
    <button type="button" class="button quiet reset">Start again</button>
    <span class="shortcut">Ctrl+Enter runs. Esc, then Tab, leaves.</span>
  </div>
  <div class="result" role="status"><p class="verdict"></p><pre></pre></div>`;

const VERDICTS = {
  loading: "Loading Python. The first time, this can take a little while…",
  running: "Running…",
  passed: "Right. Your code passes the check.",
  failed: "Not yet.",
  error: "Your code stopped with an error.",
  stopped: "Stopped.",
  edited: "You have changed the code since this run.",
  broken: "Python could not run. Check your connection, then try again.",
};

// A browser may refuse storage altogether. The exercise then works, without its draft.
function draftStore(name) {
  const key = `book-draft:${location.pathname}:${name}`;
  const attempt = (action) => {
    try {
      return action();
    } catch {
      return null;
    }
  };
  return {
    load: () => attempt(() => localStorage.getItem(key)),
    save: (code) => attempt(() => localStorage.setItem(key, code)),
    forget: () => attempt(() => localStorage.removeItem(key)),
  };
}

export function mountExercise(box) {
  const starter = box.querySelector(".starter pre").textContent.trimEnd();
  const draft = draftStore(box.dataset.exercise);
  const workspace = Object.assign(document.createElement("div"), { className: "workspace" });
  workspace.innerHTML = CONTROLS;
  box.querySelector(".starter").after(workspace);
  const [editor, run, stop, reset, result, verdict, output] = [
    ...["textarea", ".run", ".stop", ".reset", ".result", ".verdict", "pre"],
  ].map((selector) => workspace.querySelector(selector));
  let stopper = null; // set while this exercise's code is running
  let latest = null; // the code of the latest run, and how that run ended

  function show(state) {
    result.dataset.state = state;
    verdict.textContent = VERDICTS[state] ?? "";
  }

  // What was printed stays, to work from. A verdict holds only for the code that earned it.
  function showVerdict() {
    if (!latest || stopper) return;
    const state = latest.code === editor.value ? latest.outcome : "edited";
    if (state !== result.dataset.state) show(state); // or a screen reader says it at every key
  }

  function fitEditor() {
    editor.rows = Math.max(4, editor.value.split("\n").length + 1);
  }

  async function runAndCheck() {
    if (stopper) return;
    stopper = new AbortController();
    // Not `disabled`, which would drop the keyboard's focus.
    run.ariaDisabled = "true";
    stop.disabled = false;
    output.textContent = "";
    const check = box.querySelector("template.check").content.textContent;
    const print = (text) => output.append(text);
    const code = editor.value;
    latest = { code, outcome: await runPython({ code, check, show, print, signal: stopper.signal }) };
    if (document.activeElement === stop) run.focus();
    run.ariaDisabled = "false";
    stop.disabled = true;
    stopper = null;
    showVerdict();
  }

  editor.value = draft.load() ?? starter;
  fitEditor();
  indentLikePython(editor);
  editor.addEventListener("input", () => {
    if (editor.value === starter) draft.forget();
    else draft.save(editor.value);
    fitEditor();
    showVerdict();
  });
  editor.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) runAndCheck();
  });
  run.addEventListener("click", runAndCheck);
  stop.addEventListener("click", () => stopper.abort());
  reset.addEventListener("click", () => {
    // Inserted as if typed, so that Ctrl+Z brings the draft back.
    editor.focus();
    editor.select();
    document.execCommand("insertText", false, starter);
    output.textContent = "";
    latest = null;
    show("");
  });
}
