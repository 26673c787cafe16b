// The grid, ticks and titles of a plot. An axis is { range, label, ticks, format }.

import { fixed, steps } from "./numbers.js";

export function axes(plot, x, y) {
  const { left, right, top, bottom } = plot.box;
  const across = (x.ticks ?? []).map((tick) => {
    const [at] = plot.toPixel([tick, 0]);
    return `<path class="grid" d="M${at},${top}V${bottom}"/>
      <text class="tick" x="${at}" y="${bottom + 16}">${(x.format ?? fixed)(tick)}</text>`;
  });
  const up = (y.ticks ?? []).map((tick) => {
    const [, at] = plot.toPixel([0, tick]);
    return `<path class="grid" d="M${left},${at}H${right}"/>
      <text class="tick end" x="${left - 6}" y="${at + 4}">${(y.format ?? fixed)(tick)}</text>`;
  });
  return [
    across,
    up,
    x.ticks && `<path class="axis" d="M${left},${bottom}H${right}"/>`,
    x.label && `<text x="${(left + right) / 2}" y="${bottom + 35}">${x.label}</text>`,
    y.label && `<text class="start" x="0" y="${top - 13}">${y.label}</text>`,
  ];
}

/** The room that the axes need around the plotting area. */
export const margins = (x, y) => ({
  left: y.ticks ? 36 : 12,
  right: 12,
  top: y.label ? 27 : 6,
  bottom: 6 + (x.ticks ? 16 : 0) + (x.label ? 19 : 0),
});

/** An axis over `range`, which widens whenever one of `values()` would fall outside it. */
export const wideningAxis = ([low, high], values, step, options) => ({
  ...options,
  get range() {
    const margin = 0.03 * (high - low);
    const [least, most] = [Math.min(...values()), Math.max(...values())];
    return [Math.min(low, least - margin), Math.max(high, most + margin)];
  },
  get ticks() {
    const [from, to] = this.range;
    return steps(Math.ceil(from / step) * step, Math.floor(to / step) * step, step);
  },
});
