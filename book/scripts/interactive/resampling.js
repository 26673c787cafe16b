// The same true line with new errors gives a new slope. The slopes pile up as the formula says.

import data from "./data.json" with { type: "json" };
import * as algebra from "./shared/algebra.js";
import { wideningAxis } from "./shared/axes.js";
import { button, slider } from "./shared/controls.js";
import { Figure } from "./shared/figure.js";
import { bars, binCounts } from "./shared/histogram.js";
import { dash, line, point, scatter, straightLine } from "./shared/marks.js";
import { fixed, steps } from "./shared/numbers.js";
import { legend, Plot } from "./shared/plot.js";
import { normal } from "./shared/random.js";
import { readout } from "./shared/readout.js";

const { x, beta: truth, sigma: startingSigma } = data.resampling;
const X = algebra.withOffset(x);
const MOST_SAMPLES = 5000;
const EARLIER_FITS_SHOWN = 30;
const BIN = 0.05;
const SLOPES = [-0.5, 1.5];
const threePlaces = (value) => (value === null ? "–" : fixed(value, 3));
const height = () => 180;

/** Errors with σ = 1, and how far they move the fit. Both scale with σ, so one draw serves all. */
function draw() {
  const errors = x.map(normal);
  return { errors, shift: algebra.fit(X, errors) };
}

const drawMore = (count) => (state) => ({
  draws: [...state.draws, ...Array.from({ length: count }, draw)].slice(-MOST_SAMPLES),
});

function derive({ draws, sigma }) {
  const fits = draws.map(({ shift }) => algebra.plus(truth, algebra.times(sigma, shift)));
  const y = algebra.plus(algebra.predict(X, truth), algebra.times(sigma, draws.at(-1).errors));
  const formula = sigma / Math.sqrt(x.length * algebra.variance(x));
  return { fits, y, formula, slopes: fits.map(([, slope]) => slope) };
}

function histogram({ slopes, formula }) {
  const counts = binCounts(slopes, BIN);
  const expectedPeak = (slopes.length * BIN) / (formula * Math.sqrt(2 * Math.PI));
  const bell = (slope) => expectedPeak * Math.exp(-(((slope - truth[1]) / formula) ** 2) / 2);
  // The axis reaches at least a count of 10, so that the first few bars are seen to grow.
  const tallest = Math.max(10, expectedPeak, ...counts.values());
  return [
    bars(counts, BIN, tallest),
    line([[truth[1], 0], [truth[1], 2]], "ink thin dashed"),
    line(steps(...SLOPES, 0.01).map((slope) => [slope, bell(slope) / tallest]), "ink"),
    point([slopes.at(-1), -0.03], "fit"),
  ];
}

const spread = ({ slopes }) => (slopes.length > 1 ? Math.sqrt(algebra.variance(slopes)) : null);

export default function mount(stage) {
  const figure = new Figure(stage, { draws: [draw()], sigma: startingSigma }, derive);
  const sample = new Plot(figure, {
    description: "The latest sample and its fitted line, over earlier fits and the true line",
    x: { range: [-0.4, 10.4], ticks: steps(0, 10, 2), label: "x" },
    y: wideningAxis([-6, 13], () => figure.state.y, 5, { label: "y" }),
    height,
    marks: ({ fits, y }) => [
      fits.slice(-1 - EARLIER_FITS_SHOWN, -1).map((fit) => straightLine(fit, "fit thin faint")),
      straightLine(fits.at(-1), "fit"),
      straightLine(truth, "ink thin dashed"),
      scatter(x, y),
    ],
  });
  legend(sample, [dash("ink thin dashed"), "true line"], [dash("fit"), "latest fit"]);
  const pile = new Plot(figure, {
    description: "A histogram of the fitted slopes, under the normal curve that theory predicts",
    x: wideningAxis(SLOPES, () => figure.state.slopes, 0.5, {
      format: (slope) => fixed(slope, 1),
      label: "Slope",
    }),
    y: { range: [-0.07, 1.05], label: "The slopes so far" },
    height,
    marks: histogram,
  });
  legend(pile, [dash("ink"), "theory"], [point([0, 0], "fit"), "latest slope"]);
  slider(figure, "sigma", {
    label: "Size of the errors, σ",
    range: [0.5, 3],
    step: 0.1,
    format: (sigma) => fixed(sigma, 1),
  });
  button(figure, "Draw 1 sample", drawMore(1));
  button(figure, "Draw 100", drawMore(100));
  readout(
    figure,
    [
      { label: "Samples", value: (s) => s.slopes.length, format: fixed },
      { label: "Latest slope", value: (s) => s.slopes.at(-1), format: threePlaces },
      { label: "Mean slope", value: (s) => algebra.mean(s.slopes), format: threePlaces },
      { label: "Their SD", value: spread, format: threePlaces, main: true },
      { label: "Formula's SD", value: (s) => s.formula, format: threePlaces },
    ],
    ({ slopes }) =>
      slopes.length === MOST_SAMPLES
        ? `Only the latest ${fixed(MOST_SAMPLES)} samples are kept.`
        : `The true slope is ${truth[1]} every time. SD is the standard deviation.`,
  );
}
