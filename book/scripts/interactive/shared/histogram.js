import { rectangle } from "./marks.js";

/** How many values lie nearest to each multiple of `width`, keyed by the multiple. */
export function binCounts(values, width) {
  const counts = new Map();
  for (const value of values) {
    const bin = Math.round(value / width);
    counts.set(bin, (counts.get(bin) ?? 0) + 1);
  }
  return counts;
}

/** A bar for each bin. A count of `tallest` has the height 1. */
export const bars = (counts, width, tallest) =>
  [...counts].map(([bin, count]) =>
    rectangle([(bin - 0.5) * width, 0], [(bin + 0.5) * width, count / tallest], "fit"),
  );
