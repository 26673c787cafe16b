// Starts a page's figures, exercises and controls. The build bundles it with its imports.

import { mountExercise } from "./python/exercise.js";

async function mountFigure(figure) {
  try {
    const { default: mount } = await import(`./interactive/${figure.dataset.figure}.js`);
    await mount(figure.querySelector(".interactive-stage"));
    figure.classList.add("mounted");
  } catch (error) {
    figure.classList.add("failed"); // shows the still instead
    throw error;
  }
}

function mountThemeSwitch(button) {
  const { dataset } = document.documentElement;
  button.ariaPressed = dataset.theme === "dark";
  button.addEventListener("click", () => {
    dataset.theme = dataset.theme === "dark" ? "light" : "dark";
    button.ariaPressed = dataset.theme === "dark";
    localStorage.setItem("book-theme", dataset.theme);
  });
}

// Whatever scrolls sideways takes the focus, so that the arrow keys can scroll it.
function makeScrollersReachable() {
  const update = (box) => {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  };
  const boxes = document.querySelectorAll(".formula, .table-box, div.text_html, .highlight pre");
  const observer = new ResizeObserver((entries) => entries.forEach(({ target }) => update(target)));
  boxes.forEach((box) => observer.observe(box));
  document.fonts.addEventListener("loadingdone", () => boxes.forEach(update));
}

// On a phone the contents cover the page, so choosing a section must close them. Slides have none.
function closeOnChoosing(contents) {
  contents?.addEventListener("click", ({ target }) => {
    if (target.closest("a")) contents.togglePopover(false);
  });
}

function unfoldForPrinting() {
  addEventListener("beforeprint", () => {
    const folded = document.querySelectorAll("details:not([open])");
    folded.forEach((fold) => (fold.open = true));
    addEventListener("afterprint", () => folded.forEach((fold) => (fold.open = false)), {
      once: true,
    });
  });
}

document.querySelectorAll("figure.interactive").forEach(mountFigure);
document.querySelectorAll(".try-python").forEach(mountExercise);
mountThemeSwitch(document.querySelector(".theme-switch"));
closeOnChoosing(document.querySelector("#contents"));
makeScrollersReachable();
unfoldForPrinting();
