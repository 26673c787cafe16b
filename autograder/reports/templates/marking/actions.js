// What a marker can do.
let lastMarked; // the question and the answer that "same as the last" copies
const undoable = []; // each answer's marks before a change in this tab, oldest first

// One undo takes back a run of typing in one `box`.
function change(edit, box) {
  const { question, answer } = at;
  if (!answer || at.finished || isLocked(answer)) return;
  const last = undoable.at(-1);
  if (!box || box !== last?.box || answer !== last.answer) {
    undoable.push({ question, answer, box, marks: ownMarks(answer) });
  }
  record(question, answer, edit(standing(question, answer).mark));
  draw();
}

function undo() {
  if (!undoable.length) return;
  const { question, answer, marks } = undoable.pop();
  restore(answer, marks);
  show(question, answer);
}

// The first press gives a criterion all its points, and each further press less. With Shift, more.
function award(index, upwards) {
  const chosen = at.question.criteria[index];
  if (!chosen) return;
  change((mark) =>
    withShares(at.question, mark, (c) =>
      c === chosen ? stepped(c, shareOf(mark, c.name), upwards ? 1 : -1) : shareOf(mark, c.name),
    ),
  );
}

function awardAll(share) {
  const { question } = at;
  $("score").blur();
  change((mark) =>
    question.criteria.length
      ? withShares(question, mark, (c) => (c.points < 0 ? 0 : share))
      : { ...mark, score: share * question.points },
  );
}

function copyLast() {
  if (lastMarked?.question !== at.question) return;
  $("score").blur();
  change(() => standing(at.question, lastMarked.answer).mark);
}

function typedScore() {
  const text = $("score").value.trim().replace(",", ".");
  return /^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) <= at.question.points ? Number(text) : null;
}

const isMistyped = () => !$("typed").hidden && $("score").value.trim() !== "" && typedScore() === null;

function startComment() {
  const box = $("comment");
  box.focus();
  if (box.value.trim()) change((mark) => ({ ...mark, comment: `${mark.comment.trim()}\n\n` }), box);
  box.setSelectionRange(box.value.length, box.value.length);
}

// While the marker types, a chosen comment takes the place of the words that found it.
function useComment(text) {
  const typing = document.activeElement === $("comment");
  change((mark) => {
    const found = typing && beingTyped(mark.comment) && beingTyped(mark.comment) !== text.toLowerCase();
    const before = found ? paragraphs(mark.comment).slice(0, -1).join("\n\n") : mark.comment;
    const comment = typing && paragraphs(before).includes(text) ? before : toggled(before, text);
    return { ...mark, comment };
  });
  $("comment").blur();
}

function show(question, answer) {
  document.activeElement.blur();
  if (at.answer && at.answer !== answer && !isLeft(at.question, at.answer)) lastMarked = { ...at };
  Object.assign(at, { question, answer, finished: false });
  if (answer) storage.set("place", answer.keys[0]);
  draw();
}

function showQuestion(question) {
  const mine = myAnswers(question);
  show(question, mine.find((answer) => isLeft(question, answer)) ?? mine[0]);
}

function step(direction) {
  const mine = myAnswers(at.question);
  const answer = mine[mine.indexOf(at.answer) + (at.finished ? 0 : direction)];
  if (answer) show(at.question, answer);
}

function stepQuestion(direction) {
  const { questions } = DATA;
  const question = questions.at((questions.indexOf(at.question) + direction) % questions.length);
  if (question) showQuestion(question);
}

// Confirms a suggestion, and goes to the next answer that is left. An untouched one stays unmarked.
function goOn() {
  if (at.answer && !at.finished) {
    if (isMistyped()) return;
    if (standing(at.question, at.answer).state === "draft") change((mark) => mark);
  }
  showNextLeft();
}

function showNextLeft() {
  const all = DATA.questions.flatMap((question) => myAnswers(question).map((a) => [question, a]));
  const here = all.findIndex(([, answer]) => answer === at.answer);
  const next = [...all.slice(here + 1), ...all.slice(0, here + 1)].find((pair) => isLeft(...pair));
  if (next) return show(...next);
  document.activeElement.blur();
  at.finished = true;
  draw();
  $("last-save").focus();
}

function resume() {
  const place = storage.get("place");
  drawn.answer = null;
  undoable.length = 0;
  for (const question of DATA.questions) {
    const answer = myAnswers(question).find((answer) => answer.keys.includes(place));
    if (answer) return show(question, answer);
  }
  at.answer = undefined;
  showNextLeft();
}

function save() {
  if ($("save").disabled) return;
  $("sheet-name").textContent = downloadSheet();
  $("sent").hidden = false;
  draw();
}

function askProfile() {
  const { marker, share, shares } = profile();
  Object.assign($("marker"), { value: marker });
  Object.assign($("shares"), { value: shares });
  Object.assign($("share"), { value: share, max: shares });
  $("profile").showModal();
}

function setProfile() {
  const marker = $("marker").value.trim().replace(/\s+/g, " ");
  storage.set("profile", { marker, share: $("share").valueAsNumber, shares: $("shares").valueAsNumber });
  resume();
}
