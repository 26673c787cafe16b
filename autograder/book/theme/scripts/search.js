// Ranks the entries that search.py wrote, with MiniSearch.

import MiniSearch from "minisearch";
import { Spelling } from "./spelling.js";
import { pairs, stems, terms } from "./words.js";

const FIELD_WEIGHTS = { title: 4, wholeTitle: 4, keywords: 3, text: 1 };
const SYNONYM_WEIGHT = 0.5; // of the word that the reader typed

const whole = (text) => `(${stems(text)})`; // one term, which no word or pair can equal
const all = (queries) => ({ combineWith: "AND", queries });
const any = (queries) => ({ combineWith: "OR", queries });
const phrase = (stems) => all(stems.length > 1 ? pairs(stems) : stems);

export class Search {
  #entries;
  #spelling;
  #synonyms = new Map(); // from a name's stems, joined by spaces, to those of its other names
  #index = new MiniSearch({
    fields: Object.keys(FIELD_WEIGHTS),
    tokenize: (text, field) =>
      field === "wholeTitle" ? [whole(text)] : text.split("\n").flatMap(terms),
    // Queries reach MiniSearch already split into terms.
    searchOptions: { boost: FIELD_WEIGHTS, tokenize: (term) => [term] },
  });

  constructor({ entries, synonyms }) {
    const documents = entries.map(({ title, keywords, passages }, id) => ({
      id,
      title,
      wholeTitle: title,
      keywords: keywords.join("\n"),
      text: passages.map(([, text]) => text).join("\n"),
    }));
    this.#entries = entries;
    this.#index.addAll(documents);
    this.#spelling = new Spelling(documents.flatMap(({ title, text }) => [title, text]));
    for (const names of synonyms.map((group) => group.map(stems))) {
      for (const name of names) {
        const others = names.filter((other) => other.length && `${other}` !== `${name}`);
        this.#synonyms.set(name.join(" "), others);
      }
    }
  }

  /** `corrected` is the query as searched. `complete` is false if no entry has all its words. */
  find(query) {
    const corrected = this.#spelling.correct(query);
    const typed = stems(corrected);
    const parts = this.#withSynonyms(typed);
    const having = new Set(this.#index.search(all(parts)).map(({ id }) => id));
    const complete = having.size > 0;
    const filter = ({ id }) => !complete || having.has(id);
    // An entry scores more if it has the words side by side, or as its whole title.
    const hits = this.#index.search(any([...parts, ...pairs(typed), whole(corrected)]), { filter });
    const results = hits.map(({ id, terms }) => locate(this.#entries[id], new Set(terms)));
    return { corrected, complete, results };
  }

  /** One query for each word, or for each longest run of words that the glossary has. */
  #withSynonyms(typed) {
    if (typed.length === 0) return [];
    const lengths = typed.map((_, i) => i + 1);
    const length = lengths.findLast((n) => this.#synonyms.has(typed.slice(0, n).join(" "))) ?? 1;
    const name = typed.slice(0, length);
    const others = (this.#synonyms.get(name.join(" ")) ?? []).map(phrase);
    return [
      any([phrase(name), { ...any(others), boostTerm: () => SYNONYM_WEIGHT }]),
      ...this.#withSynonyms(typed.slice(length)),
    ];
  }
}

/** Quote the first passage with the most matches. Open at it, unless the heading has as many. */
function locate(entry, matched) {
  const count = (text) => new Set(terms(text).filter((term) => matched.has(term))).size;
  const counts = entry.passages.map(([, text]) => count(text));
  const most = Math.max(0, ...counts);
  const [id, text = ""] = entry.passages[counts.indexOf(most)] ?? [];
  const anchor = count(entry.title) >= most ? entry.anchor : id;
  return { ...entry, address: `${entry.page}#${anchor}`, text, matched };
}
