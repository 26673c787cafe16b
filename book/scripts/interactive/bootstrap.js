// Ten men drawn with replacement from the ten give a new slope. The slopes' spread is the standard error.

import { fit, variance, withOffset } from "./shared/algebra.js";
import { wideningAxis } from "./shared/axes.js";
import { button } from "./shared/controls.js";
import { Figure } from "./shared/figure.js";
import { bars, binCounts } from "./shared/histogram.js";
import { dash, label, line, point, straightLine } from "./shared/marks.js";
import * as men from "./shared/men.js";
import { fixed, zip } from "./shared/numbers.js";
import { legend, Plot } from "./shared/plot.js";
import { readout } from "./shared/readout.js";

const MEN = zip(men.height, men.weight);
const MOST_RESAMPLES = 5000;
const BIN = 0.25;
const SLOPES = [0, 12];
const original = men.asLine(men.best);
const twoPlaces = (value) => (value === null ? "–" : fixed(value, 2));
const height = () => 190;

function resample() {
  const drawn = MEN.map(() => MEN[Math.floor(Math.random() * MEN.length)]);
  const [x, y] = [0, 1].map((column) => drawn.map((man) => man[column]));
  // Men who all have the same height give no slope.
  return new Set(x).size === 1 ? resample() : { drawn, beta: fit(withOffset(x), y) };
}

const drawMore = (count) => ({ resamples }) => ({
  resamples: [...resamples, ...Array.from({ length: count }, resample)].slice(-MOST_RESAMPLES),
});

const derive = ({ resamples }) => ({ ...resamples.at(-1), slopes: resamples.map(({ beta }) => beta[1]) });

function markMan(man, drawn) {
  const count = drawn.filter((other) => other === man).length;
  if (count === 0) return point(man, "muted hollow", 3.5);
  return [point(man, "data"), count > 1 && label(man, `×${count}`, "data", [0, -13])];
}

function histogram({ slopes }) {
  const counts = binCounts(slopes, BIN);
  return [
    bars(counts, BIN, Math.max(10, ...counts.values())),
    line([[original[1], 0], [original[1], 2]], "ink thin dashed"),
    point([slopes.at(-1), -0.03], "fit"),
  ];
}

export default function mount(stage) {
  const figure = new Figure(stage, { resamples: [resample()] }, derive);
  const sample = new Plot(figure, {
    description: "The ten men, how often the latest resample drew each, and the line fitted to it",
    x: men.heightAxis,
    y: men.weightAxis,
    height,
    marks: ({ drawn, beta }) => [
      straightLine(original, "ink thin dashed"),
      straightLine(beta, "fit"),
      MEN.map((man) => markMan(man, drawn)),
    ],
  });
  legend(sample, [dash("ink thin dashed"), "all ten"], [dash("fit"), "latest resample"]);
  const pile = new Plot(figure, {
    description: "A histogram of the resamples' slopes",
    x: wideningAxis(SLOPES, () => figure.state.slopes, 5, { label: "Slope" }),
    y: { range: [-0.07, 1.05], label: "The slopes so far" },
    height,
    marks: histogram,
  });
  legend(pile, [dash("ink thin dashed"), "all ten"], [point([0, 0], "fit"), "latest slope"]);
  button(figure, "Draw 1 resample", drawMore(1));
  button(figure, "Draw 100", drawMore(100));
  const formula = Math.sqrt(men.leastError / (MEN.length - 2) / (MEN.length * variance(men.height)));
  const spread = ({ slopes }) => (slopes.length > 1 ? Math.sqrt(variance(slopes)) : null);
  readout(
    figure,
    [
      { label: "Resamples", value: (s) => s.slopes.length, format: fixed },
      { label: "Latest slope", value: (s) => s.beta[1], format: twoPlaces },
      { label: "Bootstrap SE", value: spread, format: twoPlaces, main: true },
      { label: "Formula's SE", value: () => formula, format: twoPlaces },
    ],
    ({ slopes, drawn }) =>
      slopes.length === MOST_RESAMPLES
        ? `Only the latest ${fixed(MOST_RESAMPLES)} resamples are kept.`
        : `The latest resample left out ${MEN.length - new Set(drawn).size} of the ten men.`,
  );
}
