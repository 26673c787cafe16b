// Splits text into the terms that are searched. The book and the query go through the same steps.

import { stemmer } from "stemmer";

const R_SQUARED = /r(?:²|2\b|\s?(?:\^|\*\*)\s?\{?2\b\}?|[\s\p{Pd}_]?squared?\b)/iu;
const WORD = new RegExp(`(${R_SQUARED.source})|[\\p{L}\\p{N}\\p{M}]+`, "giu");
const STOP_WORDS = new Set(
  `a an and are as at be by can do does for from how i in is it its my of on or s that the this to
  what when which why with`.split(/\s+/),
);

/** Each word's plain spelling, its stem, and where it is in the text. */
export function words(text) {
  return [...text.matchAll(WORD)]
    .map(({ 0: written, 1: isRSquared, index: start }) => {
      const unaccented = written.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
      const spelling = isRSquared ? "r²" : unaccented;
      return { spelling, stem: stemmer(spelling), start, end: start + written.length };
    })
    .filter(({ spelling }) => !STOP_WORDS.has(spelling));
}

export const stems = (text) => words(text).map(({ stem }) => stem);

/** Each two neighbours as one term. Indexing these is what lets a phrase be found. */
export const pairs = (stems) => stems.slice(1).map((stem, i) => `${stems[i]} ${stem}`);

export function terms(text) {
  const all = stems(text);
  return [...all, ...pairs(all)];
}
