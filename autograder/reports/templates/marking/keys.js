// Connects keys, clicks and other tabs to the actions, and starts the page.
const KEYS = {
  enter: goOn,
  arrowright: () => step(1),
  arrowleft: () => step(-1),
  "]": () => stepQuestion(1),
  "[": () => stepQuestion(-1),
  a: () => awardAll(1),
  s: copyLast,
  c: startComment,
  z: undo,
  backspace: () => change(() => NO_MARK),
  "?": () => $("help").showModal(),
};

function commentAction(event) {
  if (event.key === "Enter" && !event.shiftKey) return goOn;
  if (event.key === "Escape") return () => $("comment").blur();
  const box = $("comment");
  const [first] = beingTyped(box.value) ? offeredComments(at.question) : [];
  const atEnd = box.selectionStart === box.value.length;
  return event.key === "ArrowDown" && first && atEnd ? () => useComment(first.text) : undefined;
}

// A keyboard in another script has the Latin letters' keys in their usual places.
function keyOf(event) {
  const place = /^[^\P{L}a-z]$/iu.test(event.key) && /^Key(.)$/.exec(event.code);
  return (place ? place[1] : event.key).toLowerCase();
}

function actionFor(event) {
  const key = keyOf(event);
  const control = event.ctrlKey || event.metaKey;
  if (control && key === "s") return save;
  if (event.target === $("comment")) return commentAction(event);
  if (control && key === "z" && !event.shiftKey) return undo;
  if (event.altKey && (key === "[" || key === "]")) return KEYS[key]; // many keyboards need Alt for these
  if (control || event.altKey) return undefined;
  if (key === "enter" && event.target.closest("button, summary")) return undefined;
  if (key === "backspace" && event.target === $("score")) return undefined;
  // By the key's position, since Shift changes its character, and some keyboards need Shift.
  // Without Num Lock, the keypad's digits are arrows.
  const digit = key.length === 1 && /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  if (digit && at.question?.criteria.length) {
    return digit === "0" ? () => awardAll(0) : () => award(digit - 1, event.shiftKey);
  }
  if (/^[\d.,]$/.test(key) && event.target !== $("score")) {
    $("score").focus();
    $("score").select();
    return undefined; // the character goes into the box
  }
  const index = key.length === 1 ? COMMENT_KEYS.indexOf(key) : -1;
  if (index < 0) return Object.hasOwn(KEYS, key) ? KEYS[key] : undefined;
  const text = at.question && commentBank(at.question)[index];
  return () => text && useComment(text);
}

addEventListener("keydown", (event) => {
  const action = !event.isComposing && !document.querySelector("dialog[open]") && actionFor(event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || event.key.startsWith("Arrow")) action(); // a held key must not give marks
});

addEventListener("click", (event) => {
  if (event.target.matches("img")) event.target.classList.toggle("enlarged");
  // After a click with the mouse, Enter should go on, and not press that control again.
  if (event.detail && !event.target.closest("dialog")) event.target.closest("button, summary")?.blur();
});

let redraw; // a sheet saved in another tab changes thousands of items at once
addEventListener("storage", (event) => {
  storage.take(event.key, event.newValue);
  if (event.key === `${PREFIX}profile`) resume();
  clearTimeout(redraw);
  redraw = setTimeout(draw);
});

addEventListener("beforeunload", (event) => {
  if (storage.failed && handBackCounts().unsaved) event.preventDefault();
});

const CLICKS = {
  all: KEYS.a,
  none: () => awardAll(0),
  same: copyLast,
  undo,
  back: KEYS.arrowleft,
  forward: KEYS.arrowright,
  next: goOn,
  save,
  "last-save": save,
  who: askProfile,
  keys: KEYS["?"],
};
for (const [id, action] of Object.entries(CLICKS)) $(id).onclick = action;
$("score").oninput = () => change((mark) => ({ ...mark, awards: [], score: typedScore() }), $("score"));
$("comment").oninput = () => change((mark) => ({ ...mark, comment: $("comment").value }), $("comment"));
$("comment").onblur = () => {
  if (document.activeElement === $("comment")) return; // only the window has lost the focus
  bankComment(at.question, $("comment").value);
  draw();
};
$("shares").oninput = () => ($("share").max = $("shares").value);
$("profile").onsubmit = setProfile;
$("profile").onclose = () => (profile().marker ? document.activeElement.blur() : askProfile());

for (const question of DATA.questions) {
  const tab = fromTemplate("tab");
  tab.querySelector("span").innerHTML = question.heading;
  tab.onclick = () => showQuestion(question);
  $("tabs").append(tab);
}
const markers = DATA.questions.flatMap((q) => q.answers.flatMap((a) => a.read.map(([name]) => name)));
$("markers").append(...[...new Set(markers)].map((name) => new Option(name)));
storage.set("version", DATA.version);
resume();
if (!profile().marker && DATA.questions.length) askProfile();
