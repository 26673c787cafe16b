// Comments to use again. Each paragraph of a comment is offered by itself.
const COMMENT_KEYS = "qwertyuiop";

const paragraphs = (comment) => comment.split(/\n\s*\n/).map((text) => text.trim()).filter(Boolean);
const bankPrefix = (question) => `comment/${question.name}/`;

// Oldest first, so that a comment keeps its key. Other markers' come from the gradebook.
function commentBank(question) {
  const prefix = bankPrefix(question);
  const own = [...storage.items].filter(([name]) => name.startsWith(prefix));
  own.sort(([, a], [, b]) => (a.time < b.time ? -1 : 1));
  question.heldComments ??= [...new Set(question.answers.flatMap((a) => a.held?.reusable ? paragraphs(a.held.comment) : []))];
  const texts = new Set([...own.map(([name]) => name.slice(prefix.length)), ...question.heldComments]);
  return [...texts].filter((text) => !storage.get(prefix + text)?.forgotten);
}

function bankComment(question, comment) {
  for (const text of paragraphs(comment)) {
    const name = bankPrefix(question) + text;
    if (!commentBank(question).includes(text)) {
      // The ones on show are stored first, or the new one would take the first one's key.
      for (const shown of commentBank(question).slice(0, COMMENT_KEYS.length)) {
        const its = bankPrefix(question) + shown;
        if (!storage.get(its)) storage.set(its, { time: nextTime() });
      }
      storage.set(name, { time: nextTime() });
    }
  }
}

function forgetComment(question, text) {
  storage.set(bankPrefix(question) + text, { time: nextTime(), forgotten: true });
}

function toggled(comment, text) {
  const has = paragraphs(comment);
  return (has.includes(text) ? has.filter((other) => other !== text) : [...has, text]).join("\n\n");
}

// The paragraph that is being typed, in lower case, to search the bank with.
const beingTyped = (comment) => comment.split(/\n\s*\n/).at(-1).trim().toLowerCase();
