import pytest
from playwright.sync_api import expect

WINDOWS = [
    (360, 740),
    (390, 844),
    (640, 900),
    (700, 900),
    (768, 1024),
    (900, 700),
    (1024, 768),
    (1280, 720),
    (1920, 1080),
]
PLOT = ".js-plotly-plot .main-svg"


def at_each_size(visitor, windows):
    for width, height in windows:
        visitor.page.set_viewport_size({"width": width, "height": height})
        visitor.page.wait_for_timeout(350)
        main = visitor.page.get_by_test_id("stMain")
        assert main.evaluate("main => main.scrollWidth <= main.clientWidth"), width
        yield width, height


def test_sliders_plot_and_sentence_stay_together_at_any_width(visit):
    visitor = visit("?methods=wishart+general")
    page = visitor.page
    expect(page.get_by_role("heading", level=1)).to_have_count(1)
    assert page.get_by_role("tab").count() <= 5
    for width, height in at_each_size(visitor, WINDOWS):
        plot, sentence = (
            page.locator(PLOT).first.bounding_box(),
            page.locator(".st-key-headline").bounding_box(),
        )
        assert plot["width"] >= 320 and plot["height"] >= 250, width
        assert sentence["y"] + 40 < height, width
        assert page.get_by_test_id("stMainMenu").bounding_box()["x"] < width - 20, width
    page.get_by_test_id("stExpandSidebarButton").click()
    for width, _ in at_each_size(visitor, WINDOWS[5:]):
        assert page.locator(PLOT).first.bounding_box()["width"] >= 320, width


@pytest.mark.parametrize(
    "link", ["learn", "classifier?distributions=20&n=100", "experiments?methods=wishart", "data"]
)
def test_other_pages_fit_and_keep_their_pictures_wide(visit, link):
    visitor = visit(link)
    for width, _ in at_each_size(visitor, WINDOWS[::2]):
        boxes = [
            picture.bounding_box() for picture in visitor.page.locator(".js-plotly-plot, svg.diagram").all()
        ]
        assert all(box["width"] >= 200 for box in boxes), width
