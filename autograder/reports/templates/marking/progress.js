// What is left to mark and to hand back. Each key shows these counts, so each answer's part in them
// is kept until its marks change.
const progress = new Map();
const answerByKey = new Map(DATA.questions.flatMap((q) => q.answers.flatMap((a) => a.keys.map((key) => [key, a]))));
storage.changed = (name) => (name === "profile" ? progress.clear() : progress.delete(answerByKey.get(name)));

function progressOf(question, answer) {
  if (!progress.has(answer)) {
    const marks = rowsFor(question, answer).map((row) => row.mark);
    progress.set(answer, {
      left: ["open", "draft"].includes(standing(question, answer).state),
      // A cleared mark matters only if an earlier sheet holds it.
      unsaved: marks.filter((mark) => !mark.saved && (!isBlank(mark) || mark.amends)).length,
      saved: marks.filter((mark) => mark.saved && !isBlank(mark)).length,
    });
  }
  return progress.get(answer);
}

const isLeft = (question, answer) => progressOf(question, answer).left;

function handBackCounts() {
  const counts = { unsaved: 0, saved: 0 };
  for (const question of DATA.questions) {
    for (const answer of question.answers) {
      const { unsaved, saved } = progressOf(question, answer);
      counts.unsaved += unsaved;
      counts.saved += saved;
    }
  }
  return counts;
}
