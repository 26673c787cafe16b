// A mark is {score, awards, comment, marker, time}. The arithmetic is that of base/rubric.py.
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
  if (!mark.awards.length) return mark.score <= question.points;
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

// The mark to show, and its state:
//   open, draft (a suggestion that waits to be confirmed), unsaved, saved (in a sheet),
//   returned (in the gradebook), or locked (in the gradebook, from someone else).
function standing(question, answer) {
  if (isLocked(answer)) return { state: "locked", mark: answer.held };
  const marks = answer.keys.map((key) => unreadMark(answer, key));
  const mark = marks.reduce((a, b) => (!a || b?.time > a.time ? b : a));
  if (mark && !isBlank(mark)) {
    if (mark.score === null) return { state: "open", mark };
    if (!fits(question, mark)) return { state: "draft", mark, why: "changed" };
    if (marks.some((m) => m?.time !== mark.time)) return { state: "draft", mark, why: "twin" };
    return { state: mark.time > (storage.get("saved") ?? "") ? "unsaved" : "saved", mark };
  }
  if (!answer.waits) return { state: "returned", mark: answer.held };
  if (mark) return { state: "open", mark: NO_MARK };
  // A typed mark suggests nothing about criteria.
  const usable = (mark) => mark?.score != null && mark.awards.length > 0 === question.criteria.length > 0;
  if (usable(answer.twin)) return { state: "draft", mark: answer.twin, why: "twin" };
  if (usable(answer.held)) return { state: "draft", mark: answer.held, why: "changed" };
  return { state: "open", mark: { ...NO_MARK, comment: answer.held?.comment ?? "" } };
}

const isLeft = (question, answer) => ["open", "draft"].includes(standing(question, answer).state);

function record(answer, { score, awards, comment }) {
  const time = nextTime(answer.read.map(([, time]) => time));
  const mark = { score, awards, comment, marker: profile().marker, time };
  for (const key of answer.keys) storage.set(key, mark);
}

function myAnswers(question) {
  const { share, shares } = profile();
  return question.answers.filter((answer) => answer.serial % shares === share - 1);
}
