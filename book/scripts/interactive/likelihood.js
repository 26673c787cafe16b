// The likelihood of a line is the product of its residuals' densities. Least squares maximises it.

import { dot, mean, minus, sum } from "./shared/algebra.js";
import { button, slider } from "./shared/controls.js";
import { Figure } from "./shared/figure.js";
import { gaps, line, scatter, straightLine } from "./shared/marks.js";
import * as men from "./shared/men.js";
import { fixed, steps } from "./shared/numbers.js";
import { Plot } from "./shared/plot.js";
import { readout } from "./shared/readout.js";

const BEST = { slope: men.best[1], sigma: Math.sqrt(men.leastError / men.weight.length) };
const RESIDUALS = [-32, 32];
const twoPlaces = (value) => fixed(value, 2);
const height = () => 190;

const density = (e, sigma) => Math.exp(-((e / sigma) ** 2) / 2) / (sigma * Math.sqrt(2 * Math.PI));

function derive({ slope, sigma }) {
  const offset = mean(men.weight) - slope * mean(men.height);
  const predicted = men.height.map((inches) => offset + slope * inches);
  const e = minus(men.weight, predicted);
  const densities = e.map((residual) => density(residual, sigma));
  return { offset, predicted, e, densities, logLikelihood: sum(densities.map(Math.log)) };
}

function remark({ slope, sigma }) {
  if (Math.abs(slope - BEST.slope) > 0.05) return "A slope with less squared error has a higher likelihood.";
  if (Math.abs(sigma - BEST.sigma) > 0.1) return "This is the least-squares slope. Now find the best σ.";
  return "At the maximum, the slope is that of least squares, and σ² is S/N.";
}

export default function mount(stage) {
  const figure = new Figure(stage, { slope: 3, sigma: 14 }, derive);
  new Plot(figure, {
    description: "Weight against height for ten men, with a line and its residuals",
    x: men.heightAxis,
    y: men.weightAxis,
    height,
    marks: ({ offset, slope, predicted }) => [
      gaps(men.height, men.weight, predicted),
      straightLine([offset, slope], "fit"),
      scatter(men.height, men.weight),
    ],
  });
  new Plot(figure, {
    description: "The normal density, with a stem rising to it from each of the ten residuals",
    x: { range: RESIDUALS, ticks: steps(-30, 30, 15), label: "Residual (lb)" },
    y: { range: [-0.004, 0.104], ticks: [0, 0.05, 0.1], format: twoPlaces, label: "Density" },
    height,
    marks: ({ e, densities, sigma }) => [
      line(steps(...RESIDUALS, 0.5).map((at) => [at, density(at, sigma)]), "ink"),
      gaps(e, densities, e.map(() => 0)),
      scatter(e, densities),
    ],
  });
  slider(figure, "slope", { label: "Slope", range: [2, 9], step: 0.05, format: twoPlaces });
  slider(figure, "sigma", { label: "Size of the errors, σ", range: [4, 20], step: 0.1, format: twoPlaces });
  button(figure, "Go to the maximum", () => BEST);
  readout(
    figure,
    [
      { label: "Squared error", value: (s) => dot(s.e, s.e), format: fixed },
      { label: "Log-likelihood", value: (s) => s.logLikelihood, format: twoPlaces, main: true },
      { label: "Its maximum", value: () => derive(BEST).logLikelihood, format: twoPlaces },
    ],
    remark,
  );
}
