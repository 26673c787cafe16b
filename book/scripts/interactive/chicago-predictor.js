// The lecture's Chicago model: each variable adds its own share to the prediction.

import data from "./data.json" with { type: "json" };
import { sum } from "./shared/algebra.js";
import { button, slider } from "./shared/controls.js";
import { element } from "./shared/element.js";
import { Figure } from "./shared/figure.js";
import { label, line, point, rectangle } from "./shared/marks.js";
import { clamp, fixed, signed, steps } from "./shared/numbers.js";
import { Plot } from "./shared/plot.js";
import { readout } from "./shared/readout.js";

const { offset, indexRange, percentages, income } = data.chicago;
const DOUBLINGS = income.doublings;
const LARGEST_EFFECT = 28;
const cityPrediction =
  offset +
  sum(percentages.map(({ beta, city }) => beta * city)) +
  income.beta * Math.log(income.city);
const start = {
  ...Object.fromEntries(percentages.map(({ label, city }) => [label, city])),
  doublings: 0,
};

function derive(state) {
  const effects = [
    ...percentages.map(({ label, beta, city }) => beta * (state[label] - city)),
    income.beta * Math.LN2 * state.doublings,
  ];
  return { effects, predicted: cityPrediction + sum(effects) };
}

/** Under a slider: a bar, and the number, for how far it has moved the prediction. */
function showEffect(figure, row, index) {
  const bar = element("span");
  const number = element("span");
  row.append(element("div", { class: "ix-effect" }, element("div", {}, bar), number));
  figure.watch(({ effects }) => {
    bar.style.scale = `${effects[index] / LARGEST_EFFECT} 1`;
    number.textContent = signed(effects[index], 2);
  });
}

const scale = ({ predicted }) => [
  rectangle([indexRange[0], 0], [indexRange[1], 2], "floor"),
  label([indexRange[0], 2.6], `real areas: ${indexRange.join(" to ")}`, "muted start"),
  line([[cityPrediction, 0], [cityPrediction, 2]], "ink thin dashed"),
  label([cityPrediction, 1.65], "city", "end", [-5, 0]),
  line([[cityPrediction, 0.8], [predicted, 0.8]], "fit"),
  point([predicted, 0.8], "fit", 7),
];

function remark({ predicted, doublings }) {
  if (clamp(predicted, indexRange) !== predicted) {
    return `No area scores outside ${indexRange.join(" to ")}, but the model cannot know that.`;
  }
  if (doublings > DOUBLINGS[1] - 1) return "The income slider has no room for another doubling.";
  return "Each bar shows how far that variable has moved the prediction from the city's.";
}

export default function mount(stage) {
  const figure = new Figure(stage, start, derive);
  new Plot(figure, {
    description: "The predicted hardship index on a scale, beside the range of the real index",
    x: { range: [-32, 158], ticks: steps(-25, 150, 25), label: "Hardship index" },
    y: { range: [0, 3.1] },
    height: () => 66,
    marks: scale,
  });
  const rows = [
    ...percentages.map(({ label, range }) =>
      slider(figure, label, { label, range, step: 0.1, format: (v) => `${fixed(v, 1)}%` }),
    ),
    slider(figure, "doublings", {
      label: income.label,
      range: DOUBLINGS,
      step: 0.05,
      format: (doublings) => `$${fixed(income.city * 2 ** doublings)}`,
    }),
  ];
  rows.forEach((row, index) => showEffect(figure, row, index));
  // If the slider has no room for a whole doubling, do nothing: less would show the wrong change.
  button(figure, "Double the income", ({ doublings }) =>
    doublings > DOUBLINGS[1] - 1 ? {} : { doublings: doublings + 1 },
  );
  readout(
    figure,
    [
      {
        label: "Predicted hardship",
        value: (s) => s.predicted,
        format: (v) => fixed(v, 2),
        main: true,
      },
      { label: "Change from the city", value: (s) => sum(s.effects), format: (v) => signed(v, 2) },
    ],
    remark,
  );
}
