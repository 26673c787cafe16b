// Each point of the (β₀, β₁) plane is a line, and the surface's height there is the line's score.

import data from "./data.json" with { type: "json" };
import { gradient, minus, norm, predict, squaredError, times } from "./shared/algebra.js";
import { contours } from "./shared/contours.js";
import { button } from "./shared/controls.js";
import { Figure } from "./shared/figure.js";
import { arrow, gaps, scatter, straightLine } from "./shared/marks.js";
import * as men from "./shared/men.js";
import { fixed, pair } from "./shared/numbers.js";
import { Plot } from "./shared/plot.js";
import { readout } from "./shared/readout.js";

const derive = ({ beta }) => ({
  error: squaredError(men.X, men.weight, beta),
  slope: gradient(men.X, men.weight, beta),
});
const isLevel = (slope) => norm(slope) < 1e-6;

/** The arrow grows more slowly than the gradient, so that it fits the plot at every point. */
function downhill(beta, slope) {
  const length = 1.5 + Math.log10(1 + norm(slope));
  return arrow(beta, minus(beta, times(length / norm(slope), slope)), "ink");
}

export default function mount(stage) {
  const figure = new Figure(stage, { beta: data.errorSurface.start }, derive);
  const map = new Plot(figure, {
    description: "Contours of the squared error: nested ellipses around the best coefficients",
    ...men.surfaceAxes,
    marks: ({ beta, error, slope }) => [
      men.surface,
      !isLevel(slope) && [
        contours(men.X, men.best, [error - men.leastError], "line fit thin dashed"),
        downhill(beta, slope),
      ],
    ],
  });
  men.surfaceHandle(map, "beta", "The coefficients");
  new Plot(figure, {
    description: "The line with those coefficients, and its residuals on ten men",
    x: men.heightAxis,
    y: men.weightAxis,
    height: men.surfaceHeight,
    marks: ({ beta }) => [
      gaps(men.height, men.weight, predict(men.X, beta)),
      straightLine(men.asLine(beta), "fit"),
      scatter(men.height, men.weight),
    ],
  });
  button(figure, "Go to the bottom", () => ({ beta: men.best }));
  readout(
    figure,
    [
      { label: "(β₀, β₁)", value: (s) => s.beta, format: (v) => pair(v, 1) },
      {
        label: "Squared error",
        value: (s) => s.error,
        format: (v) => fixed(v, 1),
        main: true,
      },
      { label: "Gradient", value: (s) => s.slope, format: (v) => pair(v, 0) },
    ],
    ({ slope }) =>
      isLevel(slope)
        ? "The gradient is zero: no direction leads downhill."
        : "Drag the ring. Along the dashed contour the score is the same; the arrow is downhill.",
  );
}
