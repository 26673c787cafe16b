// A mark is {score, awards, comment, marker}. The arithmetic is that of base/rubric.py.
// One that this browser keeps also has:
//   time     when it was given
//   outOf    the question's points then
//   saved    a sheet holds it
//   amends   a sheet holds an earlier mark for this answer
//   undone   it is blank, and stands only to withdraw that earlier mark
const NO_MARK = { score: null, awards: [], comment: "" };

const rounded = (value, digits = 2) => Number(value.toFixed(digits));
const shareOf = (mark, name) => mark.awards.find((award) => award.name === name)?.share ?? 0;
const isBlank = (mark) => mark.score === null && !mark.comment;

function scoreOf(question, mark) {
  if (!mark.awards.length) return mark.score;
  const sum = question.criteria.reduce((sum, c) => sum + c.points * shareOf(mark, c.name), 0);
  return Math.max(rounded(sum, 4), 0);
}

// Whether the mark was given with this rubric's criteria.
function fits(question, mark) {
  if (mark.score === null) return true;
  const { points } = question;
  if (!mark.awards.length) return mark.score <= points && (mark.outOf ?? points) === points;
  const { criteria } = question;
  const kept = (award) => {
    const now = criteria.find((c) => c.name === award.name);
    const moved = criteria.some((c) => c.wording === award.wording);
    return now && (now.wording === award.wording || !moved);
  };
  return mark.awards.length === criteria.length && mark.awards.every(kept);
}

function withShares(question, mark, share) {
  const awards = question.criteria.map((c) => ({ name: c.name, wording: c.wording, share: share(c) }));
  return { ...mark, awards, score: scoreOf(question, { awards }) };
}

// What is left of a mark under this rubric. An award follows its criterion's words, or else its name.
function withCurrentRubric(question, mark) {
  if (fits(question, mark)) return mark;
  if (!mark.awards.length || !question.criteria.length) return { ...NO_MARK, comment: mark.comment };
  return withShares(question, mark, (c) => awardFor(question, mark, c)?.share ?? 0);
}

function awardFor(question, mark, { name, wording }) {
  const named = mark.awards.find((award) => award.name === name);
  if (named?.wording === wording) return named;
  const moved = question.criteria.some((c) => c.wording === named?.wording);
  return mark.awards.find((award) => award.wording === wording) ?? (moved ? undefined : named);
}

// A criterion is awarded in whole points where it has several, and otherwise in halves.
function stepped(criterion, share, direction) {
  const size = Math.abs(criterion.points);
  const steps = criterion.points <= 0 ? Math.ceil(size) || 1 : size > 1 && Number.isInteger(size) ? size : 2;
  return rounded(((Math.round(share * steps) + direction + steps + 1) % (steps + 1)) / steps, 6);
}

const isLocked = (answer) => !answer.waits && answer.held.marker !== profile().marker;

// This browser's mark for one student's answer, unless the gradebook has already read it.
function unreadMark(answer, key) {
  const mark = storage.get(key);
  const read = mark && answer.read.some(([marker, time]) => marker === mark.marker && time >= mark.time);
  return read ? undefined : mark;
}

// One for each of the identical answers, or undefined.
const ownMarks = (answer) =>
  answer.keys.map((key) => unreadMark(answer, key)).map((mark) => (mark?.undone ? undefined : mark));

function suggestion(question, earlier, why) {
  const mark = withCurrentRubric(question, earlier);
  return mark.score === null ? { state: "open", mark } : { state: "draft", mark, why, earlier };
}

// The mark to show, and its state:
//   open, draft (a suggestion that waits to be confirmed), unsaved, saved (in a sheet),
//   returned (in the gradebook), or locked (in the gradebook, from someone else).
function standing(question, answer) {
  if (isLocked(answer)) return { state: "locked", mark: answer.held };
  const marks = ownMarks(answer);
  const mark = marks.reduce((a, b) => (!a || b?.time > a.time ? b : a));
  if (mark && !isBlank(mark)) {
    if (mark.score === null) return { state: "open", mark };
    if (!fits(question, mark)) return suggestion(question, mark, "changed");
    if (marks.some((m) => m?.time !== mark.time)) return suggestion(question, mark, "twin");
    return { state: marks.every((m) => m.saved) ? "saved" : "unsaved", mark };
  }
  if (!answer.waits) return { state: "returned", mark: answer.held };
  if (mark) return { state: "open", mark: NO_MARK };
  // A typed mark suggests nothing about criteria.
  const usable = (mark) => mark?.score != null && mark.awards.length > 0 === question.criteria.length > 0;
  if (usable(answer.twin)) return suggestion(question, answer.twin, "twin");
  if (usable(answer.held)) return suggestion(question, answer.held, "changed");
  return { state: "open", mark: { ...NO_MARK, comment: answer.held?.comment ?? "" } };
}

const timeFor = (answer) => nextTime(answer.read.map(([, time]) => time));

function keep(answer, key, mark) {
  const old = unreadMark(answer, key);
  storage.set(key, { ...mark, marker: profile().marker, saved: undefined, amends: old?.saved || old?.amends });
}

function record(question, answer, { score, awards, comment }) {
  const mark = { score, awards, comment, outOf: question.points, time: timeFor(answer) };
  for (const key of answer.keys) keep(answer, key, mark);
}

// Puts back what ownMarks gave. The marks get new times, so that they overrule any saved since.
function restore(answer, marks) {
  const times = new Map(marks.map((mark) => mark?.time).sort().map((time) => [time, timeFor(answer)]));
  marks.forEach((mark, index) => {
    keep(answer, answer.keys[index], { ...(mark ?? { ...NO_MARK, undone: true }), time: times.get(mark?.time) });
  });
}

function myAnswers(question) {
  const { share, shares } = profile();
  return question.answers.filter((answer) => answer.serial % shares === share - 1);
}
