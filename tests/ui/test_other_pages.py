import pytest

import tetradlab as tl

VIEWS = ("Inside the forest", "Other graphs", "Change the noise", "General classifier")


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    "link", [{}, {"model": "large-pure", "embedding": "pairs", "training_graphs": "own", "n": "100"}]
)
def test_the_classifier_page(open_page, view, link):
    page = open_page("classifier", **link).open_tab("classifier view", view)
    assert page.get("plotly_chart") and not page.error


def test_the_forest_fails_on_another_noise_level_and_wishart_does_not():
    table = tl.sweep(
        "one-t-separation",
        ["wishart", "forest"],
        b=0,
        noise=[0.5, 1],
        training_noise=1,
        training_graphs=["one-t-separation", "three-t-separations"],
        workers=1,
    )
    accuracy = table.set_index(["method", "noise"]).accuracy
    assert accuracy["forest", 1] > 0.95 > 0.6 > accuracy["forest", 0.5] and accuracy["wishart"].min() > 0.95


def test_a_sweep_survives_other_controls_and_answers_the_sample_size(open_page):
    page = open_page("experiments", methods="wishart", model="one-t-separation", b="0")
    page.choose("selectbox", "Sweep", "n").run()
    page.choose("selectbox", "And", "level").run()
    assert "24 cells, 0 done: about" in page.words
    page.click("Run")
    assert "reaches 80% near n =" in page.settle().words
    page.choose("text_input", "Over", "50, oops")
    for view in ("Heatmap", "Trade-off"):
        page.session_state["sweep view 2"] = view
        assert "not 'oops'" in page.settle().error[0].value and page.get("plotly_chart")


def test_a_sweep_and_its_finished_cells_come_back_from_the_link(open_page):
    page = open_page("experiments", methods="wishart", seed="77")
    page.choose("multiselect", "Models", ["own", "cross-construct"]).run()
    page.choose("selectbox", "And", "n").run()
    page.choose("text_input", "Over", "0:0.1:3").run()
    assert "36 cells, 0 done" in page.words
    again = open_page("experiments", **page.click("Run").query_params)
    assert "36 cells, all done" in again.words and again.get("plotly_chart")
    again.choose("text_input", "Over", "0").run()
    assert "The figure is of other settings" in again.words
    assert "12 cells, all done" in again.click("Show").words and "other settings" not in again.words


@pytest.mark.parametrize(
    "link", [{"sweep": "seed"}, {"sweep": "b b"}, {"sweep": ""}, {"models": "nope"}, {"over_b": "0," * 300}]
)
def test_a_bad_sweep_in_a_link_gets_a_message(open_page, link):
    page = open_page("experiments", methods="wishart", **link)
    assert "could not be opened" in page.error[0].value and "6 cells" in page.words


def test_an_absurd_grid_is_refused(open_page):
    page = open_page("experiments")
    assert "= 1,500 cells" in page.choose("text_input", "Over", "0:1:500").run().error[0].value


def test_a_figure_of_the_thesis(open_page):
    page = open_page("experiments").open_tab("experiments view", "The thesis")
    page.click(next(button.label for button in page.button if "Figure 5.1" in button.label))
    assert len(page.get("plotly_chart")) == 2 and "The thesis found" in page.words


def paste(page, text):
    page.text_area("pasted").set_value(text)
    return page.click("Read it")


def test_the_data_page_opens_on_an_example(open_page):
    page = open_page("data")
    assert "rejected at the 5% level" in page.words and "Holzinger and Swineford (1939)" in page.words
    page.toggle("robust").set_value(False)
    assert "81.37 on 24 df" in page.settle().words
    page.choose("selectbox", "Data", "political-democracy")
    assert "is not rejected" in page.settle().words


def test_a_matrix_asks_for_n_and_stays_out_of_the_link(open_page, holzinger):
    page = paste(open_page("data"), holzinger.cov().to_csv())
    assert "Give the sample size" in page.words
    page.number_input("matrix n").set_value(301)
    assert "81.37 on 24 df" in page.settle().words and "tested" not in page.query_params
    assert "could not be read" in paste(page, "nonsense").error[0].value and "81.37" in page.words


def test_a_found_model_gets_a_p_value_only_on_fresh_rows(open_page):
    page = open_page("data").open_tab("data view", "Find a model").click("Find a model")
    assert (
        "F1 is measured by x1, x2, x3" in page.words
        and "No test is shown" in page.words
        and "χ²" not in page.words
    )
    assert "n = 151" in page.click("Find in one half, test on the other").words
    assert "77.14" in page.click("Back to my own model").words


def test_the_classical_tests(open_page, holzinger):
    page = open_page("data").open_tab("data view", "More tests")
    page.text_area("chosen tetrads").set_value("x1, x2 | x4, x5\nx1 x3 | x7 x8")
    page.text_area("rival").set_value("g =~ x1+x2+x3+x4+x5+x6+x7+x8+x9")
    expected = tl.bollen_ting(holzinger, [("x1", "x2", "x4", "x5"), ("x1", "x3", "x7", "x8")])
    assert str(expected) in page.settle().words and "on 3 df" in page.words
