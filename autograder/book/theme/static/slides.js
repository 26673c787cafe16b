// Starts reveal.js on a deck. The course's page.js starts the figures, as it does in a chapter.

const CONTROL = ".interactive-stage *, .deck-tools *";
const PAGE_KEYS = ["PageUp", "PageDown"]; // what a presenter's remote control sends

// The speaker view lacks KaTeX's styles, so it gets the MathML copy of each formula.
document.querySelectorAll(".notes .katex-html").forEach((copy) => copy.remove());
// So that dragging in a figure on a touch screen does not turn the page.
document.querySelectorAll(".interactive").forEach((figure) => (figure.dataset.preventSwipe = ""));

// A control keeps the keys only if it was reached with Tab, and never keeps the remote's.
addEventListener("click", ({ detail }) => detail && releaseKeys());
addEventListener("pointerup", () => setTimeout(releaseKeys));
addEventListener("keydown", ({ key }) => PAGE_KEYS.includes(key) && releaseKeys(), true);

function releaseKeys() {
  if (document.activeElement.matches(CONTROL)) document.activeElement.blur();
}

Reveal.initialize({
  width: 960,
  height: 540,
  margin: 0,
  maxScale: 8,
  center: false,
  display: "flex",
  hash: true, // from 0: with hashOneBasedIndex, opening the speaker view goes back a slide
  slideNumber: "c/t",
  controls: matchMedia("(hover: none)").matches,
  controlsLayout: "edges",
  transition: "none",
  scrollActivationWidth: null,
  defaultTiming: 60,
  keyboardCondition: () => !document.activeElement.matches(CONTROL),
  plugins: [RevealNotes],
});

document.querySelector(".speaker-view").addEventListener("click", () => {
  Reveal.getPlugin("notes").open();
});
