// The sheet that `linreg grade --marks` reads: every mark here that the gradebook has not read.
const COLUMNS = ["question", "mark", "comment", "criteria", "marker", "marked at", "key"];

function* unreturned() {
  for (const question of DATA.questions) {
    for (const answer of question.answers) {
      for (const key of isLocked(answer) ? [] : answer.keys) {
        const mark = unreadMark(answer, key);
        if (mark && fits(question, mark)) yield { question, key, mark };
      }
    }
  }
}

function handBackCounts() {
  const counts = { unsaved: 0, saved: 0 };
  for (const { mark } of unreturned()) {
    // A cleared mark matters only if an earlier sheet may hold it.
    if (!mark.saved) counts.unsaved += !isBlank(mark) || mark.amends ? 1 : 0;
    else counts.saved += isBlank(mark) ? 0 : 1;
  }
  return counts;
}

// A spreadsheet must not take text for a formula. reports/sheet_rows.py undoes this.
const guarded = (text) =>
  text.replace(/([;\t\n])(?=[ "]*[=+\-@])/g, "$1\u00a0").replace(/^(?=\s*[=+\-@'])/, "'");

function sheetText() {
  const rows = [...unreturned()].map(({ question, key, mark }) => {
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
