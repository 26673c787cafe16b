// Shows a chapter's practice problems. Every answer was worked out in Python, during the build.

const FOLDER = new URL("practice/", document.currentScript.src);
const SHORT = 30; // characters of TeX that fit on one line of a phone
const NEARLY = 0.01;
const DECIMAL = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)`;
const NUMBER = new RegExp(`^(${DECIMAL})(?:/(${DECIMAL}))?$`);
const THOUSANDS = /^\s*[-−+]?[1-9]\d{0,2},\d{3}\s*$/; // "1,170" is 1.17 or 1170

// "-3/4", "−0,75" and "-.75" are one number. Anything else, "1 1/2" too, is NaN.
function readNumber(typed) {
  const text = typed.normalize("NFKC").replace(/[−–]/g, "-").replace("⁄", "/").replaceAll(",", ".");
  const [, top, bottom = 1] = NUMBER.exec(text.trim().replace(/\s*([-+/])\s*/g, "$1")) ?? [];
  return /\d[¼-¾⅐-⅞]/.test(typed) ? NaN : top / bottom;
}

function judge(part, typed, tolerance) {
  if (!typed.trim()) return ["", "No answer yet."];
  const given = part.options.length ? typed : readNumber(typed);
  if (!part.options.length && !Number.isFinite(given)) {
    return ["", "Type one number, such as -2, 0.75 or 3/4."];
  }
  const is = (value, within) =>
    part.options.length ? value === given : Math.abs(value - given) <= within;
  if (is(part.answer, tolerance)) return ["right", "Right."];
  if (!part.options.length && THOUSANDS.test(typed)) {
    const other = judge(part, typed.replace(",", ""), tolerance);
    if (other[1] !== "Not yet.") return other;
  }
  const madeWithin = (within) => part.mistakes.find(([value]) => is(value, within));
  const mistake = madeWithin(tolerance) ?? (!is(part.answer, NEARLY) && madeWithin(NEARLY));
  if (mistake) return ["wrong", `Not yet. Likely mistake: ${mistake[1]}.`];
  if (is(part.answer, NEARLY)) return ["", "Close. Give a fraction, or three decimal places."];
  return ["wrong", "Not yet."];
}

function load(name) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: new URL(name, FOLDER) });
    script.onload = () => resolve(script.content);
    script.onerror = reject;
    document.head.append(script);
  });
}

function typeset(parent) {
  for (const span of parent.querySelectorAll(".math, .formula")) {
    const displayMode = span.matches(".formula");
    span.classList.toggle("unbroken", !displayMode && span.textContent.length <= SHORT);
    katex.render(span.textContent.slice(2, -2), span, { displayMode, strict: "ignore", throwOnError: false });
    span.querySelector("annotation")?.remove(); // the TeX, which would be copied with the text
    if (displayMode) span.tabIndex = 0; // it may scroll sideways
  }
}

function problemForm({ text, parts }, tolerance) {
  const form = document.createElement("form");
  const question = (part, i) => `<li>
    <span id="practice-label-${i}" hidden>Your answer:</span>
    <div id="practice-part-${i}">${part.text}</div>
    ${part.options.length ? "<select><option></option></select>" : '<input autocomplete="off" size="9">'}
    <span class="verdict" role="status"></span></li>`;
  const working = (part) => `<li>${part.working}<p><b>Answer:</b> ${part.shown}</p></li>`;
  form.innerHTML = `<div class="stem" tabindex="-1">${text}</div>
    <ol>${parts.map(question).join("")}</ol>
    <p><button class="button primary">Check</button>
    <button class="button another" type="button">Another problem</button></p>
    <details class="fold"><summary>Working</summary><ol>${parts.map(working).join("")}</ol></details>`;
  for (const table of form.querySelectorAll("table")) {
    const box = Object.assign(document.createElement("div"), { className: "table-box" });
    table.replaceWith(box);
    box.append(table);
  }
  typeset(form);

  form.addEventListener("submit", (event) => event.preventDefault());
  form.querySelectorAll("input, select").forEach((field, i) => {
    const verdict = field.nextElementSibling;
    field.setAttribute("aria-labelledby", `practice-label-${i} practice-part-${i}`);
    parts[i].options.forEach((option) => field.add(new Option(option, option)));
    field.addEventListener("input", () => verdict.replaceChildren());
    form.addEventListener("submit", () => {
      [verdict.dataset.state, verdict.innerHTML] = judge(parts[i], field.value, tolerance);
      typeset(verdict);
    });
  });
  return form;
}

function mount(box) {
  const buttons = [...box.querySelectorAll(".choices button")];
  const stage = box.appendChild(document.createElement("div"));
  const current = []; // each problem starts at a random variant, and goes through them in turn
  let loading;

  async function show(index) {
    loading ??= Promise.all([load(`${box.dataset.chapter}.js`), load("katex.min.js")]);
    const [chapter] = await loading.catch(() => []);
    if (!chapter) {
      loading = null;
      stage.innerHTML = '<p role="alert">The problems did not load. Check your connection, and click again.</p>';
      return;
    }
    const variants = chapter.problems[index];
    current[index] = ((current[index] ?? Math.floor(Math.random() * variants.length)) + 1) % variants.length;
    stage.replaceChildren(problemForm(variants[current[index]], chapter.tolerance));
    buttons.forEach((button, i) => (button.ariaPressed = i === index));
    stage.querySelector(".another").addEventListener("click", () => show(index));
    stage.querySelector(".stem").focus();
  }
  buttons.forEach((button, index) => button.addEventListener("click", () => show(index)));
}

document.querySelectorAll(".practice").forEach(mount);
