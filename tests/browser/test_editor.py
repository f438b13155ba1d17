import re
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

import tetradlab as tl
from tetradlab.data.examples import EXAMPLES
from tetradlab.sharing.links import from_link, pack_model

TWO_FACTORS = "?methods=wishart&model=one-t-separation"


def linked(visitor):
    expect(visitor.page.locator(".canvas").first).to_have_attribute("data-waiting", "false")
    return from_link(visitor.link)


def test_draw_the_cross_construct_graph_and_undo_its_last_arrow(visit):
    visitor = visit()
    visitor.choose("Model", "Blank canvas")
    visitor.press("+ Latent", "+ Latent", *["+ Observed"] * 4, "→ Arrow")
    for arrow in tl.preset("cross-construct").edges:
        visitor.drag(*arrow)
    visitor.sees("0 of 3 splits are t-separated")
    visitor.press("Undo")
    visitor.sees("1 of 3 splits are t-separated. The last edit gained 1 (X1, X2 | X3, X4).")
    visitor.press("Redo")
    assert linked(visitor).model == tl.preset("cross-construct")


def test_fifty_rapid_gestures_are_all_kept(visit):
    visitor = visit("?methods=wishart&model=three-t-separations")
    box = visitor.button("+ Latent").bounding_box()
    for _ in range(50):
        visitor.page.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(visitor.page.locator("g.node.latent")).to_have_count(51)
    assert len(linked(visitor).model.latents) == 51


def test_a_cycle_is_refused_and_the_drawing_kept(visit):
    visitor = visit(TWO_FACTORS)
    visitor.press("→ Arrow")
    visitor.drag("X3", "L1")
    visitor.sees("would close the cycle X3 → L1 → L2 → X3")
    assert linked(visitor).model == tl.preset("one-t-separation")


def test_every_kind_of_edit(visit):
    visitor = visit(TWO_FACTORS)
    visitor.click_arrow("L1", "L2")
    visitor.press("Reverse", "Bent")
    visitor.click_arrow("L1", "X1")
    visitor.press("Always linear", "↔ Correlate")
    visitor.drag("X1", "X4")
    visitor.press("Select")
    visitor.click("X2")
    visitor.page.get_by_label("Name", exact=True).fill('<b>$"x":smile:')
    visitor.page.keyboard.press("Enter")
    visitor.click("L2")
    visitor.press("Make observed")
    visitor.click("X3")
    visitor.press("Delete", "+ Factor with", "Tidy")
    model = linked(visitor).model
    assert set(model.observed) == {"X1", '<b>$"x":smile:', "X4", "L2", "X2", "X3", "X5", "X6"}
    assert (model.bent, model.linear, model.bidirected) == ((("L2", "L1"),), (("L1", "X1"),), (("X1", "X4"),))
    visitor.click("X1", '<b>$"x":smile:', "X2", "X3")
    visitor.sees("no trek joins the pairs")
    assert '<b>$"x":smile: | X2' in visitor.page.get_by_test_id("stMain").inner_text().replace("\u2060", "")


def test_keyboard_and_touch(visit):
    visitor = visit(TWO_FACTORS, has_touch=True)
    start = linked(visitor).model.positions["X4"]
    visitor.button("→ Arrow").tap()
    for name in ("X2", "X3"):
        visitor.page.touchscreen.tap(*visitor.centre(name))
    visitor.sees("0 of 3 splits")
    for name in ("X1", "X4"):
        visitor.node(name).locator("..").press("Enter")
    for key in ("ArrowDown", "ArrowDown", "r", "Control+z"):
        visitor.page.keyboard.press(key)
    model = linked(visitor).model
    assert ("X1", "X4") in model.edges and model.positions["X4"] == (start[0], start[1] + 12)


def test_pick_a_split_on_the_diagram_and_in_the_table(visit):
    visitor = visit(TWO_FACTORS)
    visitor.click("X1", "X3", "X2", "X4")
    visitor.sees("no single node blocks both X1 ← L1 → X2 and X3 ← L2 → X4")
    visitor.press("Next trek ›")
    expect(visitor.page.locator("g.edge:not(.dim)")).to_have_count(2)
    visitor.page.get_by_role("button", name="All splits").click()
    visitor.page.get_by_test_id("stDataFrame").click(position={"x": 60, "y": 52})
    visitor.sees("passes through L1 on the side of X1, X2")
    expect(visitor.page.locator("g.node.choke")).to_contain_text("L1")


def test_the_link_gives_the_same_numbers_in_a_new_browser_and_after_a_change_of_page(visit):
    visitor = visit("?methods=wishart+general")
    visitor.choose("Model", "Intra-construct")
    x, y = visitor.centre("X1")
    visitor.drag("X1", (x, y + 40))
    visitor.page.get_by_role("button", name="Draw again").first.click()
    scenario, headline = linked(visitor), visitor.headline
    assert scenario.settings.seed == 1 and scenario.model.positions["X1"][1] > 10
    for name in ("Learn", "Explore"):
        visitor.page.get_by_role("link", name=name).first.click()
        visitor.settle()
    other = visit(visitor.page.url)
    assert (other.headline, visitor.headline, linked(other).model.positions) == (
        headline,
        headline,
        scenario.model.positions,
    )


def test_save_and_open_a_file(visit):
    visitor = visit("?methods=wishart&model=cross-construct&n=200")
    visitor.page.get_by_role("button", name="Share").click()
    saved, other = visitor.download("Save model file"), visit()
    other.page.get_by_role("button", name="Share").click()
    other.page.locator("input[type=file]").set_input_files(saved)
    other.sees("0 of 3 splits")
    assert linked(other) == linked(visitor)


LONG = [f"BFI_Gewissenhaftigkeit_{k:02}" for k in range(1, 13)]
COLUMNS = f"F =~ {'+'.join(LONG[:8])}; G =~ {'+'.join(LONG[8:])}; {LONG[0]} ~~ {LONG[3]}"


@pytest.mark.parametrize(
    "model", [tl.preset("large-impure"), EXAMPLES["political-democracy"].model, tl.parse_model(COLUMNS)]
)
def test_the_canvas_and_the_svg_file_draw_the_same_curves(visit, model):
    def numbers(paths):
        return np.array([re.findall(r"-?[\d.]+(?:e-?\d+)?", path) for path in paths], dtype=float)

    link = f"?methods=none&drawing={pack_model(model)}"
    in_file = numbers(re.findall(r'class="line" d="([^"]*)"', tl.to_svg(model)))
    on_canvas = numbers(line.get_attribute("d") for line in visit(link).page.locator("g.edge .line").all())
    assert len(in_file) == len(model.all_edges) and on_canvas == pytest.approx(in_file, abs=0.06)


def test_a_refused_name_leaves_undo_working_and_a_click_while_typing_counts(visit):
    visitor = visit(TWO_FACTORS)
    name = visitor.page.get_by_label("Name", exact=True)
    visitor.press("+ Observed")
    for refused, reason in (("X1", "already named"), ("a\u200bb", "cannot name a node")):
        visitor.click("X2")
        name.fill(refused)
        name.press("Enter")
        visitor.sees(reason)
    visitor.press("Undo")
    assert linked(visitor).model == tl.preset("one-t-separation")
    for node, label in (("X3", "Make latent"), ("X4", "Delete")):
        visitor.click(node)
        name.fill(f"new {node}")
        visitor.button(label).click(delay=150)
    model = linked(visitor).model
    assert (model.observed, set(model.latents)) == (("X1", "X2"), {"L1", "L2", "new X3"})


def test_a_swipe_scrolls_the_page_unless_it_starts_on_a_node(visit):
    visitor = visit(TWO_FACTORS, has_touch=True, viewport={"width": 390, "height": 800})
    main, touch = visitor.page.get_by_test_id("stMain"), visitor.page.context.new_cdp_session(visitor.page)

    def swipe(x, y):
        before = main.evaluate("main => main.scrollTop")
        for step, kind in enumerate(["touchStart", *["touchMove"] * 6]):
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y + 10 * step}]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        visitor.settle()
        return before - main.evaluate("main => main.scrollTop")

    start = linked(visitor).model.positions
    visitor.page.locator("svg.diagram").scroll_into_view_if_needed()
    assert swipe(*visitor.centre("X1")) == 0 and linked(visitor).model.positions["X1"][1] > start["X1"][1]
    box = visitor.page.locator("svg.diagram").bounding_box()
    assert swipe(box["x"] + 8, box["y"] + 20) > 20


def test_long_names_are_told_apart_and_the_link_can_be_copied(visit):
    visitor = visit("?methods=wishart&view=text", permissions=["clipboard-read"])
    visitor.type("Model text", "F =~ " + "+".join(f"BFI_Gewissenhaftigkeit_{k:02}" for k in range(1, 13)))
    assert len(set(visitor.page.locator("g.node.observed .name").all_text_contents())) == 12
    visitor.page.get_by_role("button", name="Share").click()
    visitor.press("Copy the link")
    copied = visitor.page.evaluate("navigator.clipboard.readText()")
    assert dict(parse_qsl(urlsplit(copied).query)) == visitor.link


def test_widgets_that_load_late_do_not_reset_the_settings(visit, server):
    visitor = visit("experiments")
    page, held = visitor.page, []
    page.route(re.compile(r"/(Slider|ButtonGroup)[.-].*js"), lambda route: held.append(route))
    page.goto(server.url + "?b=0.3&n=200&distributions=30&weights=30")
    visitor.sees("embedding forest")  # the page has run again since
    assert held
    for route in held:
        route.continue_()
    expect(page.get_by_test_id("stSliderThumbValue").first).to_have_text("0.3")
    scenario = linked(visitor)
    assert (scenario.settings.b, scenario.settings.n, len(scenario.methods)) == (0.3, 200, 3)


@pytest.mark.parametrize("delay", [0, 100])
def test_typed_text_outlasts_a_click_on_the_toolbar_or_on_another_page(visit, delay):
    visitor = visit("?methods=wishart&view=text")
    assert visitor.page.evaluate("navigation.entries().length") == 1  # or the first Back would do nothing
    text = visitor.page.get_by_role("textbox", name="Model text")
    text.fill("K =~ a+b+c+d")
    visitor.button("+ Observed").click(delay=delay)
    visitor.sees("of 15 splits")
    expect(visitor.page.locator("g.node")).to_have_count(6)
    assert linked(visitor).model.observed == (*"abcd", "X1")
    text.fill("K =~ p+q+r+s")
    visitor.page.get_by_role("link", name="Learn").click(delay=delay)
    visitor.sees("Step 1 of 3")
    assert linked(visitor).model.observed == tuple("pqrs")
