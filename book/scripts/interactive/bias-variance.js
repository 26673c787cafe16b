// Polynomials fitted to many samples. As the degree rises, the bias falls and the variance grows.

import data from "./model-choice.json" with { type: "json" };
import { dot, fit, mean, minus, predict } from "./shared/algebra.js";
import { button, slider } from "./shared/controls.js";
import { Figure } from "./shared/figure.js";
import { dash, line, point } from "./shared/marks.js";
import { fixed, steps, zip } from "./shared/numbers.js";
import { legend, Plot } from "./shared/plot.js";
import { normal } from "./shared/random.js";
import { readout } from "./shared/readout.js";

const { frequency, phase, points, sigma, highestDegree } = data.wave;
const SAMPLES = 20;
const DEGREES = steps(0, highestDegree);
const x = steps(-1, 1, 2 / (points - 1));
const grid = steps(-0.995, 0.995, 0.01); // the middles of 200 equal intervals
const truth = (at) => Math.sin(frequency * at + phase);
const threePlaces = (value) => fixed(value, 3);
const height = () => 200;

const drawSamples = () => ({
  samples: Array.from({ length: SAMPLES }, () => x.map((at) => truth(at) + sigma * normal())),
});

/** The values along the grid of the polynomial that is fitted to y. */
function curve(y, degree) {
  const powers = (values) => steps(0, degree).map((power) => values.map((at) => at ** power));
  return predict(powers(grid), fit(powers(x), y));
}

/** Exact, not simulated: a prediction is a weighted sum of the y values, and these are its weights. */
function decompose(degree) {
  const meanSquare = (values) => dot(values, values) / values.length;
  const weights = x.map((_, i) => curve(x.map((_, k) => Number(k === i)), degree));
  const squaredBias = meanSquare(minus(curve(x.map(truth), degree), grid.map(truth)));
  const variance = sigma ** 2 * points * mean(weights.map(meanSquare));
  return { squaredBias, variance, total: squaredBias + variance + sigma ** 2 };
}

export default function mount(stage) {
  const parts = DEGREES.map(decompose);
  const totals = parts.map(({ total }) => total);
  const best = totals.indexOf(Math.min(...totals));
  const graph = (part, style) => line(zip(DEGREES, parts.map((each) => each[part])), style);

  const figure = new Figure(stage, { degree: 1, ...drawSamples() }, ({ degree }) => parts[degree]);
  const fits = new Plot(figure, {
    description: "Polynomials fitted to twenty samples, and the true curve",
    x: { range: [-1, 1], ticks: steps(-1, 1), label: "x" },
    y: { range: [-3, 3], ticks: steps(-2, 2, 2), label: "y" },
    height,
    marks: ({ samples, degree }) => [
      samples.map((y) => line(zip(grid, curve(y, degree)), "muted thin faint")),
      line(zip(grid, grid.map(truth)), "ink dashed"),
    ],
  });
  legend(fits, [dash("ink dashed"), "truth"], [dash("muted thin"), `${SAMPLES} fits`]);
  const errors = new Plot(figure, {
    description: "The squared bias, the variance and the expected test error, against the degree",
    x: { range: [-0.4, highestDegree + 0.4], ticks: steps(0, highestDegree, 2), label: "Degree" },
    y: { range: [-0.03, 1.1], ticks: steps(0, 1, 0.5), format: (v) => fixed(v, 1), label: "MSE" },
    height,
    marks: ({ degree, total }) => [
      graph("squaredBias", "data dashed"),
      graph("variance", "residual"),
      graph("total", "fit"),
      point([degree, total], "fit", 6),
    ],
  });
  legend(
    errors,
    [dash("data dashed"), "bias²"],
    [dash("residual"), "variance"],
    [point([0, 0], "fit"), "test MSE"],
  );
  slider(figure, "degree", { label: "Degree", range: [0, highestDegree], step: 1, format: fixed });
  button(figure, "Draw new samples", drawSamples);
  readout(
    figure,
    [
      { label: "Bias²", value: (s) => s.squaredBias, format: threePlaces },
      { label: "Variance", value: (s) => s.variance, format: threePlaces },
      { label: "Irreducible, σ²", value: () => sigma ** 2, format: threePlaces },
      { label: "Expected test MSE", value: (s) => s.total, format: threePlaces, main: true },
    ],
    ({ degree }) => {
      if (degree < best) return "Underfitting: a higher degree would remove more bias than it adds variance.";
      if (degree > best) return "Overfitting: the extra columns add more variance than they remove bias.";
      return "This degree has the least expected test error.";
    },
  );
}
