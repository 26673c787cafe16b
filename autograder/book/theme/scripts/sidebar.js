// Marks, in the sidebar, the section that the reader has scrolled to.

const READING_LINE = 0.25; // how far down the window a heading becomes the current one

const sidebar = document.querySelector("#contents");
const links = [...sidebar.querySelectorAll('a[href^="#"]:not([href="#"])')];
const sectionOf = (link) => document.getElementById(decodeURIComponent(link.hash.slice(1)));
const top = (link) => sectionOf(link).getBoundingClientRect().top;
let marked;

function currentLink() {
  // The last sections may be too short to reach the reading line.
  const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  if (!atEnd) return links.findLast((link) => top(link) <= READING_LINE * innerHeight);
  return links.find((link) => link.hash === location.hash && top(link) >= 0) ?? links.at(-1);
}

function reveal() {
  const link = marked ?? sidebar.querySelector("a.current");
  if (!link) return;
  // Not scrollIntoView, which also moves the place from which Tab goes on.
  const [box, frame] = [link.getBoundingClientRect(), sidebar.getBoundingClientRect()];
  if (box.top < frame.top || box.bottom > frame.bottom) {
    sidebar.scrollTop += box.top - frame.top - frame.height / 2;
  }
}

function follow() {
  const link = currentLink();
  if (link === marked) return;
  marked?.removeAttribute("aria-current");
  link?.setAttribute("aria-current", "location");
  marked = link;
  reveal();
}

for (const event of ["scroll", "resize", "hashchange"]) addEventListener(event, follow);
sidebar.addEventListener("toggle", reveal); // on a phone, when it is opened
follow();
reveal();
