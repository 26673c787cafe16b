// The search page: shows results as the reader types.

import { Search } from "./search.js";
import { words } from "./words.js";

const MOST_RESULTS = 20;
const LONGEST_QUERY = 200; // characters
const [WORDS_BEFORE, WORDS_AFTER] = [8, 20]; // the first match, in an excerpt

const search = new Search(window.searchIndex);
const input = document.querySelector(".search-form input");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The text around the first match, with the matches marked. */
function excerpt(text, matched) {
  const all = words(text);
  const paired = (i) => matched.has(`${all[i]?.stem} ${all[i + 1]?.stem}`);
  const matches = all.filter(({ stem }, i) => matched.has(stem) || paired(i - 1) || paired(i));
  const first = Math.max(0, all.indexOf(matches[0]));
  const from = first > WORDS_BEFORE ? all[first - WORDS_BEFORE].start : 0;
  const to = all[first + WORDS_AFTER + 1] ? all[first + WORDS_AFTER].end : text.length;
  const pieces = [from > 0 ? "… " : ""];
  let done = from;
  for (const { start, end } of matches.filter(({ end }) => end <= to)) {
    pieces.push(text.slice(done, start), element("mark", {}, text.slice(start, end)));
    done = end;
  }
  return [...pieces, text.slice(done, to), to < text.length ? " …" : ""];
}

const item = ({ address, title, parents, text, matched }) =>
  element(
    "li",
    {},
    element("small", {}, parents.join(" › ")),
    element("a", { href: address }, title),
    element("p", {}, ...excerpt(text, matched)),
  );

function summary(query, { corrected, complete, results: { length } }) {
  if (query === "") return "";
  if (length === 0) return `Nothing in the book matches “${query}”.`;
  const found = length === 1 ? "1 result" : `${length} results`;
  return [
    corrected !== query && `The book does not have “${query}”.`,
    !complete && "No section has all of these words.",
    `${length > MOST_RESULTS ? `The first ${MOST_RESULTS} of ` : ""}${found} for “${corrected}”.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function show() {
  const query = input.value.trim().slice(0, LONGEST_QUERY);
  const found = search.find(query);
  document.querySelector("#search-summary").textContent = summary(query, found);
  const items = found.results.slice(0, MOST_RESULTS).map(item);
  document.querySelector("#search-results").replaceChildren(...items);
}

input.value = new URLSearchParams(location.search).get("q") ?? "";
input.addEventListener("input", () => {
  show();
  // So that Back returns to these results.
  history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
});
show();
