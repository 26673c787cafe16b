// The sheet that `linreg grade --marks` reads: every mark here that the gradebook has not read.
const COLUMNS = ["question", "mark", "comment", "criteria", "marker", "marked at", "key"];

function rowsFor(question, answer) {
  const rows = (isLocked(answer) ? [] : answer.keys).map((key) => ({ question, key, mark: unreadMark(answer, key) }));
  return rows.filter(({ mark }) => mark && fits(question, mark));
}

const unreturned = () => DATA.questions.flatMap((q) => q.answers.flatMap((answer) => rowsFor(q, answer)));

// A spreadsheet must not take text for a formula. reports/sheet_rows.py undoes this.
const guarded = (text) =>
  text.replace(/([;\t\n])(?=[ "]*[=+\-@])/g, "$1\u00a0").replace(/^(?=\s*[=+\-@'])/, "'");

function sheetText() {
  const rows = unreturned().map(({ question, key, mark }) => {
    const criteria = (mark.awards.length ? question.criteria : []).map((c) => {
      const { wording, share } = mark.awards.find((award) => award.name === c.name);
      return `${c.name}#${wording}=${share}*${c.points}`;
    });
    const score = scoreOf(question, mark) ?? "";
    const texts = [mark.comment.trim(), criteria.join(" "), mark.marker].map(guarded);
    return [guarded(question.name), score, ...texts, mark.time, key];
  });
  const line = (row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(",");
  return "\ufeff" + [COLUMNS, ...rows].map(line).join("\r\n") + "\r\n";
}

// The name holds the time, so that a later sheet never replaces an earlier one.
function downloadSheet() {
  const time = nextTime();
  const marker = profile().marker.replace(/[^\p{L}\p{N}]+/gu, "-");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([sheetText()], { type: "text/csv" }));
  link.download = `marks-${DATA.assignment}-${marker}-${time.slice(0, -1).replace(/[-:.]/g, "")}.csv`;
  link.click();
  // Mark by mark, since a newer copy of the page may hold answers that this one lacks.
  for (const { key, mark } of unreturned()) if (!mark.saved) storage.set(key, { ...mark, saved: true });
  return link.download;
}
