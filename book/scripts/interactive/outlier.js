// Leverage: the further one man's height is from the other ten, the more he changes the fit.

import data from "./data.json" with { type: "json" };
import { fit, mean, residuals, variance, withOffset } from "./shared/algebra.js";
import { button } from "./shared/controls.js";
import { Figure } from "./shared/figure.js";
import { handle } from "./shared/handle.js";
import { dash, gaps, label, line, scatter, straightLine } from "./shared/marks.js";
import * as men from "./shared/men.js";
import { fixed, steps } from "./shared/numbers.js";
import { legend, Plot } from "./shared/plot.js";
import { readout } from "./shared/readout.js";

const { height, weight, recordedHeight } = data.outlier;
const withoutHim = men.asLine(men.best);
const average = mean(men.height);

function derive({ man }) {
  const [x, y] = [[...men.height, man[0]], [...men.weight, man[1]]];
  const beta = fit(withOffset(x), y);
  const e = residuals(withOffset(x), y, beta);
  return {
    beta,
    residual: e.at(-1),
    rSquared: 1 - variance(e) / variance(y),
    leverage: (1 + (man[0] - mean(x)) ** 2 / variance(x)) / x.length,
  };
}

const remark = ({ leverage }) =>
  leverage > 0.5
    ? "His height is far from the rest, so the line follows him wherever he goes."
    : "Drag the ring. At a height near the others', he has little effect on the slope.";

export default function mount(stage) {
  const figure = new Figure(stage, { man: [height, weight] }, derive);
  const plot = new Plot(figure, {
    description: "Weight against height for eleven men, with lines fitted with and without one",
    x: { ...men.heightAxis, range: [24, 82], ticks: steps(30, 80, 10) },
    y: { ...men.weightAxis, range: [105, 255], ticks: steps(120, 240, 40) },
    height: (width) => Math.min(300, 0.8 * width),
    marks: ({ man, beta, residual }) => [
      line([[average, 105], [average, 255]], "muted thin"),
      straightLine(withoutHim, "ink thin dashed"),
      gaps([man[0]], [man[1]], [man[1] - residual]),
      straightLine(beta, "fit"),
      scatter(men.height, men.weight),
      label(man, `case 42, ${fixed(man[0], 1)} in`, man[0] > 55 ? "end" : "start", [0, -21]),
    ],
  });
  legend(
    plot,
    [dash("fit"), "all eleven"],
    [dash("ink thin dashed"), "the ten alone"],
    [line([[0, -9], [0, 9]], "muted thin"), "their average height"],
  );
  handle(plot, "man", {
    label: "Case 42",
    describe: ([inches, pounds]) => `${fixed(inches, 1)} inches, ${fixed(pounds)} pounds`,
    ranges: [[27, 80], [120, 232]],
    steps: [0.5, 1],
  });
  button(figure, `Record his height as ${recordedHeight}`, () => ({
    man: [recordedHeight, weight],
  }));
  readout(
    figure,
    [
      { label: "Slope", value: (s) => s.beta[1], format: (v) => fixed(v, 2), main: true },
      { label: "R²", value: (s) => s.rSquared, format: (v) => fixed(v, 3) },
      { label: "His leverage", value: (s) => s.leverage, format: (v) => fixed(v, 2) },
      { label: "His residual", value: (s) => s.residual, format: (v) => fixed(v, 1) },
    ],
    remark,
  );
}
