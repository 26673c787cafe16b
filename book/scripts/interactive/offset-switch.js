// var y = var ŷ + var e holds for a fit with an offset. Take the offset away and it fails.

import data from "./data.json" with { type: "json" };
import * as algebra from "./shared/algebra.js";
import { slider, toggle } from "./shared/controls.js";
import { Figure } from "./shared/figure.js";
import { gaps, label, line, point, rectangle, scatter, straightLine } from "./shared/marks.js";
import { fixed, signed, steps } from "./shared/numbers.js";
import { Plot } from "./shared/plot.js";
import { readout } from "./shared/readout.js";

const { x } = data.offsetSwitch;
const twoPlaces = (value) => fixed(value, 2);
const height = () => 190;

function derive({ offset, shift }) {
  const y = data.offsetSwitch.y.map((value) => value + shift);
  const X = offset ? algebra.withOffset(x) : [x];
  const beta = algebra.fit(X, y);
  const fitted = algebra.predict(X, beta);
  const e = algebra.minus(y, fitted);
  const [total, explained, left] = [y, fitted, e].map(algebra.variance);
  const gap = 2 * algebra.covariance(fitted, e);
  return { y, fitted, e, total, explained, left, gap, fit: offset ? beta : [0, ...beta] };
}

const bars = ({ total, explained, left }) => [
  rectangle([0.2, 0], [1.2, total], "data bar"),
  rectangle([1.6, 0], [2.6, explained], "fit bar"),
  rectangle([1.6, explained], [2.6, explained + left], "residual"),
  line([[0, total], [2.6, total]], "ink thin dashed"),
  label([0.7, total], "var y", "data", [0, -11]),
  label([2.6, explained / 2], "var ŷ", "fit start", [7, -5]),
  label([2.6, explained + left / 2], "var e", "residual start", [7, -11]),
];

function remark({ offset, gap }) {
  if (offset) return "With an offset the residuals average 0, and the variances add up.";
  if (Math.abs(gap) < 1e-9) return "They add up by luck: here the best offset would be 0 anyway.";
  return "Without an offset the residuals do not average 0, and the decomposition fails.";
}

export default function mount(stage) {
  const figure = new Figure(stage, { offset: true, shift: 0 }, derive);
  new Plot(figure, {
    description: "Eight points, their least-squares line and its residuals",
    x: { range: [-0.4, 8.6], ticks: steps(0, 8, 2), label: "x" },
    y: { range: [-2.6, 11], ticks: steps(0, 10, 5), label: "y" },
    height,
    marks: ({ y, fitted, fit, offset }) => [
      gaps(x, y, fitted),
      straightLine(fit, "fit"),
      scatter(x, y),
      !offset && point([0, 0], "ink hollow"),
    ],
  });
  new Plot(figure, {
    description: "A bar for the variance of y, beside those of the fit and the residuals, stacked",
    x: { range: [0, 3.4], ticks: [], label: "The whole, and its two parts" },
    y: { range: [0, 13.5], ticks: steps(0, 12, 4), label: "Variance" },
    height,
    marks: bars,
  });
  toggle(figure, "offset", "Fit an offset");
  slider(figure, "shift", {
    label: "Raise every point by",
    range: [-4, 2],
    step: 0.1,
    format: (shift) => signed(shift, 1),
  });
  readout(
    figure,
    [
      { label: "var y", value: (s) => s.total, format: twoPlaces },
      { label: "var ŷ + var e", value: (s) => s.explained + s.left, format: twoPlaces },
      { label: "Gap, 2 cov(ŷ, e)", value: (s) => s.gap, format: twoPlaces, main: true },
      { label: "Mean residual", value: (s) => algebra.mean(s.e), format: twoPlaces },
    ],
    remark,
  );
}
