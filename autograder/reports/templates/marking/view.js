// Draws the page. Only HTML that reports/markdown.py made is ever set as HTML.
const $ = (id) => document.getElementById(id);
const inDigits = new Intl.NumberFormat("en").format;
const counted = (n, noun) => `${inDigits(n)} ${noun}${n === 1 ? "" : "s"}`;
const MOST_COMMENTS = 30;
const STATES = {
  open: "Not marked",
  draft: "To confirm",
  unsaved: "Marked",
  saved: "Saved in a sheet",
  returned: "In the gradebook",
  locked: "In the gradebook",
};
const at = { question: DATA.questions[0], answer: undefined, finished: false };
const drawn = { question: undefined, answer: null, comments: "" };

function fromTemplate(id) {
  return $(id).content.firstElementChild.cloneNode(true);
}

function draw() {
  const { question, answer } = at;
  drawHeader();
  $("work").hidden = !answer || at.finished;
  $("finished").hidden = !$("work").hidden;
  if ($("work").hidden) return;
  if (drawn.question !== question) drawQuestion(question);
  if (drawn.answer !== answer) drawAnswer(question, answer);
  Object.assign(drawn, { question, answer });
  drawMark(question, answer);
}

function drawHeader() {
  const { marker, share, shares } = profile();
  $("who").textContent = !marker ? "Choose a share" : shares > 1 ? `${marker} · share ${share} of ${shares}` : marker;
  DATA.questions.forEach((question, index) => {
    const tab = $("tabs").children[index];
    const mine = myAnswers(question);
    const left = mine.filter((answer) => isLeft(question, answer)).length;
    tab.setAttribute("aria-current", question === at.question && !at.finished);
    tab.querySelector("small").textContent = left ? `${inDigits(left)} left` : "done";
    tab.querySelector("i").style.width = `${100 - (100 * left) / (mine.length || 1)}%`;
  });
  const { unsaved, saved } = handBackCounts();
  const said = [
    unsaved && `${counted(unsaved, "mark")} not yet saved to a sheet`,
    saved && `${unsaved ? saved : counted(saved, "mark")} saved, and not yet in the gradebook`,
  ];
  $("pending").textContent = said.filter(Boolean).join("; ") || "Nothing to hand back";
  $("pending").classList.toggle("urgent", unsaved > 0);
  $("save").disabled = !unsaved && !saved;
  $("last-save").hidden = !unsaved && !saved;
  $("no-storage").hidden = !storage.failed;
  $("outdated").hidden = storage.get("version") === DATA.version;
}

function drawQuestion(question) {
  $("heading").innerHTML = question.heading;
  $("prompt").innerHTML = question.prompt;
  $("model").innerHTML = question.model;
  $("reference").scrollTop = 0;
  $("typed").hidden = question.criteria.length > 0;
  $("none").hidden = !$("typed").hidden;
  $("out-of").textContent = `/ ${question.points}`;
  const rows = question.criteria.map((criterion, index) => {
    const row = fromTemplate("criterion");
    row.querySelector("kbd").textContent = index + 1;
    row.querySelector("span").innerHTML = criterion.html;
    row.classList.toggle("deduction", criterion.points < 0);
    row.onclick = (event) => award(index, event.shiftKey);
    return row;
  });
  $("criteria").replaceChildren(...rows);
}

function drawAnswer(question, answer) {
  const html = (numbers) => numbers.map((number) => DATA.pieces[number]).join("");
  $("own").innerHTML = html(answer.own) || "<p class='note'>Nothing was written here.</p>";
  $("cited").innerHTML = html(answer.cited);
  $("cited-card").hidden = !answer.cited.length;
  $("work").dataset.key = answer.keys[0];
  const mine = myAnswers(question);
  $("place").textContent = `Answer ${mine.indexOf(answer) + 1} of ${inDigits(mine.length)}`;
  $("identical").textContent = answer.keys.length > 1 ? `${answer.keys.length} identical, marked once` : "";
  $("score").value = "";
  drawPictures();
  scrollTo(0, 0);
}

// A picture near the end of a large file may not have been read yet.
function drawPictures() {
  for (const image of document.querySelectorAll("img[data-picture]:not([src])")) {
    const source = $(`picture-${image.dataset.picture}`);
    if (source?.nextSibling) image.src = source.textContent;
    else setTimeout(drawPictures, 100);
  }
}

function drawMark(question, answer) {
  const { state, mark, why, earlier } = standing(question, answer);
  const score = scoreOf(question, mark);
  $("rubric").disabled = state === "locked";
  $("state").textContent = STATES[state];
  $("state").className = `tag ${state === "open" ? "" : state === "draft" ? "waiting" : "full"}`;
  $("total").textContent = score === null ? "–" : rounded(score);
  question.criteria.forEach((criterion, index) => {
    const row = $("criteria").children[index];
    const share = shareOf(mark, criterion.name);
    const minus = (value) => String(rounded(value)).replace("-", "−");
    const given = mark.awards.length ? `${minus(share * criterion.points)} / ` : "";
    row.setAttribute("aria-pressed", share === 1 ? "true" : share ? "mixed" : "false");
    row.style.setProperty("--share", `${100 * share}%`);
    row.querySelector("b").textContent = given + minus(criterion.points);
  });
  if (document.activeElement !== $("score")) $("score").value = score ?? "";
  $("score").setAttribute("aria-invalid", isMistyped());
  $("advice").textContent = advice(question, state, mark, why, earlier);
  $("undo").disabled = !undoable.length;
  if ($("comment").value !== mark.comment) $("comment").value = mark.comment;
  drawComments(question, mark);
}

function advice(question, state, mark, why, earlier) {
  if (state === "locked") {
    const who = mark.marker ? `${mark.marker} marked this` : "This was marked elsewhere";
    return `${who}. The instructor can change it.`;
  }
  if (isMistyped()) return `Give a number from 0 to ${question.points}.`;
  if (why === "twin") return "An identical answer has this mark. Enter confirms it.";
  return why ? `${whatChanged(question, earlier)} since this mark was given. Check it; Enter confirms it.` : "";
}

function whatChanged(question, mark) {
  if (!mark.awards.length) return "The answer or its points have changed";
  if (fits(question, mark)) return "The answer has changed";
  const added = question.criteria.flatMap((c, index) => (awardFor(question, mark, c) ? [] : [index + 1]));
  if (added.length > 1) return `Criteria ${new Intl.ListFormat("en-GB").format(added.map(String))} are new`;
  return added.length ? `Criterion ${added} is new` : "The rubric has changed";
}

function offeredComments(question) {
  const bank = commentBank(question).map((text, index) => ({ text, key: COMMENT_KEYS[index] }));
  const typed = document.activeElement === $("comment") ? beingTyped($("comment").value) : "";
  const words = typed.split(/\s+/);
  const matches = bank.filter(({ text }) => words.every((word) => text.toLowerCase().includes(word)));
  return matches.slice(0, MOST_COMMENTS);
}

// Feedback typesets a comment's formulas. Here they stand as they were typed.
function withFormulasAsCode(text) {
  const code = (textContent) => Object.assign(document.createElement("code"), { textContent });
  return text.split(/(\$\$?[^$]+\$\$?)/).map((part, index) => (index % 2 ? code(part) : part));
}

function drawComments(question, mark) {
  const offered = offeredComments(question);
  if (drawn.comments !== JSON.stringify([question.name, offered])) {
    drawn.comments = JSON.stringify([question.name, offered]);
    const rows = offered.map(({ text, key }) => {
      const row = fromTemplate("offered");
      row.querySelector("kbd").textContent = key?.toUpperCase() ?? "";
      row.querySelector("span").append(...withFormulasAsCode(text));
      row.onmousedown = (event) => event.preventDefault(); // or the list would change under the click
      row.firstElementChild.onclick = () => useComment(text);
      row.lastElementChild.onclick = () => (forgetComment(question, text), draw());
      return row;
    });
    $("bank").replaceChildren(...rows);
  }
  const used = paragraphs(mark.comment);
  offered.forEach(({ text }, index) => {
    $("bank").children[index].firstElementChild.setAttribute("aria-pressed", used.includes(text));
  });
}
