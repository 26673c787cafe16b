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

function actionFor(event) {
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && key === "s") return save;
  if (event.target === $("comment")) return commentAction(event);
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  if (key === "enter" && event.target.closest("button, summary")) return undefined;
  if (key === "backspace" && event.target === $("score")) return undefined;
  // By the key's position, since Shift changes its character, and some keyboards need Shift.
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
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

addEventListener("storage", (event) => {
  storage.take(event.key, event.newValue);
  if (event.key === `${PREFIX}profile`) resume();
  else draw();
});

addEventListener("beforeunload", (event) => {
  if (storage.failed && handBackCounts().unsaved) event.preventDefault();
});

const CLICKS = {
  all: KEYS.a,
  none: () => awardAll(0),
  same: copyLast,
  back: KEYS.arrowleft,
  forward: KEYS.arrowright,
  next: goOn,
  save,
  "last-save": save,
  who: askProfile,
  keys: KEYS["?"],
};
for (const [id, action] of Object.entries(CLICKS)) $(id).onclick = action;
$("score").oninput = () => change((mark) => ({ ...mark, awards: [], score: typedScore() }));
$("comment").oninput = () => change((mark) => ({ ...mark, comment: $("comment").value }));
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
resume();
if (!profile().marker && DATA.questions.length) askProfile();
