// Drag a line over ten points. Each residual is the side of a square: make their total small.

import { predict, squaredError } from "./shared/algebra.js";
import { button } from "./shared/controls.js";
import { Figure } from "./shared/figure.js";
import { handle } from "./shared/handle.js";
import { gaps, rectangle, scatter, straightLine } from "./shared/marks.js";
import * as men from "./shared/men.js";
import { fixed, steps, term } from "./shared/numbers.js";
import { Plot } from "./shared/plot.js";
import { readout } from "./shared/readout.js";

// The heights of the line's two handles, chosen so that they cover no point.
const HELD_AT = { short: 65, tall: 76 };

function derive({ short, tall, record }) {
  const slope = (tall - short) / (HELD_AT.tall - HELD_AT.short);
  const beta = [short + slope * (men.referenceHeight - HELD_AT.short), slope];
  const error = squaredError(men.X, men.weight, beta);
  // The exact best line can only come from the button, so it is not the reader's best score.
  const shown = error - men.leastError < 1e-9;
  return { beta, error, shown, record: shown ? record : Math.min(record, error) };
}

/** Square on the screen, and on the side of the residual where it does not cover the line. */
const square = (x, observed, predicted, slope) => (plot) => {
  const [across, from] = plot.toPixel([x, observed]);
  const side = plot.toPixel([x, predicted])[1] - from;
  const [far] = plot.fromPixel([across + (slope < 0 ? side : -side), from]);
  return rectangle([x, observed], [far, predicted], "residual")(plot);
};

function remark({ error, shown }) {
  if (shown) return "This is the least-squares line. No other line has a smaller total.";
  if (error < 1.01 * men.leastError) return "Within 1% of the best that any line can do.";
  return "Drag the two rings. The squared error is the total area of the squares.";
}

export default function mount(stage) {
  const start = { short: 180, tall: 180, record: Infinity };
  const figure = new Figure(stage, start, derive);
  const plot = new Plot(figure, {
    description: "Weight against height for ten men, a line, and a square on each residual",
    x: { ...men.heightAxis, range: [64, 77], ticks: steps(64, 76, 2) },
    y: { ...men.weightAxis, range: [125, 235] },
    height: (width) => Math.min(340, 0.95 * width),
    marks({ beta }) {
      const predicted = predict(men.X, beta);
      return [
        men.height.map((x, i) => square(x, men.weight[i], predicted[i], beta[1])),
        gaps(men.height, men.weight, predicted),
        straightLine(men.asLine(beta), "fit"),
        scatter(men.height, men.weight),
      ];
    },
  });
  for (const [key, inches] of Object.entries(HELD_AT)) {
    handle(plot, key, {
      label: `The line's weight at ${inches} inches`,
      describe: (pounds) => `${fixed(pounds, 1)} pounds`,
      ranges: [[130, 230]],
      steps: [0.5],
      toPlot: (pounds) => [inches, pounds],
      fromPlot: ([, pounds]) => pounds,
    });
  }
  button(figure, "Show the best line", () => {
    const [offset, slope] = men.asLine(men.best);
    const [short, tall] = Object.values(HELD_AT).map((inches) => offset + slope * inches);
    return { short, tall };
  });
  readout(
    figure,
    [
      { label: "Squared error", value: (s) => s.error, format: (v) => fixed(v, 1), main: true },
      { label: "Your best so far", value: (s) => s.record, format: (v) => fixed(v, 1) },
      {
        label: "Predicted weight",
        value: (s) => men.asLine(s.beta),
        format: ([offset, slope]) => `${fixed(offset, 1)} ${term(slope, 2)} × height`,
        wide: true,
      },
    ],
    remark,
  );
}
