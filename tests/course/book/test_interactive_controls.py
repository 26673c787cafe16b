"""Every control of every figure, worked by mouse, by touch and by keyboard."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser import PHONE_WIDTH
from tests.course.book.interactive import NAMES, PAGES, reader

each_figure = pytest.mark.parametrize("name", NAMES)
DRAGGED = ".ix-handle, input[type=range]"
TICKED = "input[type=checkbox], input[type=radio]"
BUTTONS = "button:not(:last-child)"

# Where to take hold of a handle or a slider's thumb, once it is in the middle of the window.
GRIP = """(control) => {
  control.scrollIntoView({ block: "center", behavior: "instant" });
  const { left, top, width, height } = control.getBoundingClientRect();
  const { value, min, max, type } = control;
  const along = type === "range" ? 8 + ((width - 16) * (value - min)) / (max - min) : width / 2;
  return [left + along, top + height / 2];
}"""

# Both ends of each range, in every combination and under every choice.
FAULTS_AT_THE_ENDS = """(stage) => {
  const all = (selector) => [...stage.querySelectorAll(selector)];
  const inside = (node, frame) => {
    const [box, edge] = [node.getBoundingClientRect(), frame.getBoundingClientRect()];
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    return edge.left <= x && x <= edge.right && edge.top <= y && y <= edge.bottom;
  };
  const controls = all("[role=slider], [type=range]");
  const faults = new Set();
  for (const option of [null, ...all("[type=radio], [type=checkbox]")]) {
    option?.click();
    for (let corner = 0; corner < 2 ** controls.length; corner++) {
      controls.forEach((control, i) => {
        const high = (corner >> i) & 1;
        if (control.type === "range") control.value = high ? control.max : control.min;
        control.dispatchEvent(new Event("input"));
        control.dispatchEvent(new KeyboardEvent("keydown", { key: high ? "End" : "Home" }));
      });
      faults.add(stage.innerHTML.match(/NaN|Infinity|undefined|∞|−0\\.0+\\b/)?.[0]);
      for (const node of all(".ix-handle, .label")) {
        if (!inside(node, node.closest(".ix-plot"))) faults.add(`lost: ${node.outerHTML}`);
      }
      for (const node of all("dd, .ix-equations")) {
        if (node.scrollWidth > node.clientWidth) faults.add(`too wide: ${node.textContent}`);
      }
    }
  }
  return [...faults].filter(Boolean);
}"""


@pytest.fixture(scope="module")
def desktop(browser, site):
    with reader(browser, site) as find:
        yield find


@pytest.fixture(scope="module")
def phone(browser, site):
    with reader(browser, site, width=PHONE_WIDTH, has_touch=True, is_mobile=True) as find:
        yield find


def mouse(page, start, *moves):
    page.mouse.move(*start)
    page.mouse.down()
    for place in moves:
        page.mouse.move(*place)
    page.mouse.up()


def finger(page, start, *moves):
    session = page.context.new_cdp_session(page)
    events = [("touchStart", [start]), *(("touchMove", [at]) for at in moves), ("touchEnd", [])]
    for kind, places in events:
        if kind == "touchEnd":  # lifted while moving, it is a flick, and the next tap only stops it
            page.wait_for_timeout(150)
        points = [{"x": x, "y": y} for x, y in places]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.detach()


def drag(pointer, control, distance):
    start = np.array(control.evaluate(GRIP))
    pointer(control.page, start, start + np.divide(distance, 2), start + distance)


def assert_each_redraws(figure, selector, work):
    for control in figure.all(selector):
        if control.get_attribute("type") == "radio" and control.is_checked():
            continue
        before = figure.drawing()
        work(control)
        assert figure.drawing() != before, control.evaluate("(control) => control.outerHTML")


def test_every_figure_is_in_a_chapter():
    assert sorted(PAGES) == NAMES
    assert len(NAMES) >= 8


@each_figure
@pytest.mark.sample(3)
def test_mouse(desktop, name):
    figure = desktop(name)
    start = figure.numbers()
    assert_each_redraws(figure, DRAGGED, lambda control: drag(mouse, control, [40, -20]))
    assert_each_redraws(figure, f"{TICKED}, {BUTTONS}", lambda control: control.click())
    assert figure.numbers() != start
    figure.stage.get_by_role("button", name="Reset").click()
    assert figure.numbers() == start
    assert figure.tab.errors == []


@each_figure
@pytest.mark.sample(2)
def test_touch(phone, name):
    figure = phone(name)
    assert_each_redraws(figure, ".ix-handle", lambda control: drag(finger, control, [-20, -30]))
    assert_each_redraws(figure, "[type=range]", lambda control: drag(finger, control, [40, 0]))
    assert_each_redraws(figure, f"{TICKED}, {BUTTONS}", lambda control: control.tap())
    assert figure.tab.errors == []


@each_figure
def test_keyboard(desktop, name):
    """Back from Reset with Shift+Tab, which must stop at each control and show that it has."""
    figure = desktop(name)
    keyboard, address = figure.page.keyboard, figure.page.url
    stops = figure.all(f"{DRAGGED}, [type=checkbox], [type=radio]:checked, {BUTTONS}")
    figure.stage.get_by_role("button", name="Reset").focus()
    for stop in reversed(stops):
        keyboard.press("Shift+Tab")
        expect(stop).to_be_focused()
        expect(stop).to_have_css("outline-style", "solid")
        expect(stop).not_to_have_accessible_name("")
        before = figure.drawing()
        pressed = stop.get_attribute("type") in ("button", "checkbox")
        keyboard.press("Space" if pressed else "ArrowRight")
        assert figure.drawing() != before
    assert figure.page.url == address  # some themes turn the page on an arrow key


@each_figure
def test_nothing_falls_apart_at_the_ends_of_the_ranges(phone, name):
    figure = phone(name)
    assert figure.stage.evaluate(FAULTS_AT_THE_ENDS) == []
    assert figure.page.evaluate("document.documentElement.scrollWidth") <= PHONE_WIDTH
    assert figure.tab.errors == []


def test_a_handle_follows_the_finger_and_the_page_stays_still(phone):
    figure = phone("outlier")
    handle = figure.slider("Case 42")
    start = np.array(handle.evaluate(GRIP))
    drag(finger, handle, [-80, 60])
    box = handle.bounding_box()
    centre = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    assert centre == pytest.approx(start + [-80, 60], abs=2)


def test_a_handle_stops_at_the_edge_and_lets_go_with_the_button(desktop):
    figure = desktop("outlier")
    handle = figure.slider("Case 42")
    drag(mouse, handle, [-700, 300])
    expect(handle).to_have_attribute("aria-valuetext", "27.0 inches, 120 pounds")
    x, y = handle.evaluate(GRIP)
    figure.page.mouse.move(x + 5, y - 5)
    expect(handle).to_have_attribute("aria-valuetext", "27.0 inches, 120 pounds")


@pytest.mark.parametrize("name", ["error-surface", "projection"])
def test_a_drag_to_near_the_minimum_lands_on_it(desktop, name):
    figure = desktop(name)
    (handle,), (button,) = figure.all(".ix-handle"), figure.all(BUTTONS)
    button.click()
    best = figure.numbers()
    drag(mouse, handle, [40, 0])
    assert figure.numbers() != best
    drag(mouse, handle, [-37, 2])
    assert figure.numbers() == best


@pytest.mark.parametrize(("device", "pointer"), [("desktop", mouse), ("phone", finger)])
def test_turning_the_projection_moves_the_view_and_no_number(request, device, pointer):
    figure = request.getfixturevalue(device)("projection")
    numbers, turn = figure.numbers(), figure.slider("Turn").input_value()
    drag(pointer, figure.stage.get_by_role("img"), [-80, 0])
    assert figure.slider("Turn").input_value() != turn
    assert figure.numbers() == numbers


@pytest.mark.parametrize(("matrix", "row"), [(0, 2), (1, 3), (3, 2)])
def test_a_click_on_a_row_of_a_matrix_picks_it(desktop, matrix, row):
    figure = desktop("row-equations")
    figure.all(".ix-matrix")[matrix].locator("div > div").nth(row - 1).click()
    expect(figure.stage.get_by_label(f"Row {row}", exact=True)).to_be_checked()


def test_a_screen_reader_is_told_the_result(desktop):
    figure = desktop("row-equations")
    figure.keys("β₁", "End")
    status = figure.stage.get_by_role("status")
    expect(status).to_have_attribute("aria-live", "polite")
    expect(status).to_contain_text("Squared error: 189.00.")


def test_a_plot_is_redrawn_to_fit_a_narrower_window(desktop):
    figure = desktop("fit-by-hand")
    size = figure.page.viewport_size
    figure.page.set_viewport_size({**size, "width": PHONE_WIDTH})
    width = figure.stage.evaluate("(stage) => stage.clientWidth")
    expect(figure.stage.locator("svg")).to_have_attribute("width", str(width))
    figure.page.set_viewport_size(size)
