// Replaces a word that is not in the book with the nearest one that is.

import SearchableMap from "minisearch/SearchableMap";
import { words } from "./words.js";

const SHORTEST_CORRECTED = 4; // letters
const SHORTEST_WITH_TWO_TYPOS = 8;

const letters = (word) => [...word].sort().join("");

export class Spelling {
  #counts = new SearchableMap();
  #stems = new Set();
  #joined = new Map(); // from "argmin" to "arg min"

  constructor(texts) {
    let previous = "";
    for (const { spelling, stem } of texts.flatMap(words)) {
      this.#counts.update(spelling, (count = 0) => count + 1);
      this.#stems.add(stem);
      this.#joined.set(previous + spelling, `${previous} ${spelling}`);
      previous = spelling;
    }
  }

  correct(query) {
    return words(query).reduceRight((text, { spelling, stem, start, end }) => {
      if (this.#stems.has(stem)) return text;
      const nearest = this.#nearest(spelling) ?? this.#joined.get(spelling);
      return nearest ? text.slice(0, start) + nearest + text.slice(end) : text;
    }, query);
  }

  /** A word that starts with this one, or else has the fewest typos. The commoner wins a tie. */
  #nearest(word) {
    if (word.length < SHORTEST_CORRECTED || /\d/.test(word)) return undefined;
    const allowed = word.length < SHORTEST_WITH_TWO_TYPOS ? 1 : 2;
    const longer = [...this.#counts.atPrefix(word)].map(([to, count]) => ({ to, count, typos: 0 }));
    const similar = [...this.#counts.fuzzyGet(word, 2)].map(([to, [count, edits]]) => {
      const swapped = letters(to) === letters(word); // two edits, but one typo
      return { to, count, typos: swapped ? 1 : edits };
    });
    return [...longer, ...similar]
      .filter(({ typos }) => typos <= allowed)
      .sort((a, b) => a.typos - b.typos || b.count - a.count)[0]?.to;
  }
}
