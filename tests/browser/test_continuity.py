"""What a visitor chose outlasts a cut connection, a lost session, a restart, a reload and Back."""

import os
import random
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import tetradlab as tl
from benchmarks.browser import serve
from tetradlab.sharing.links import from_link

QUICK = "methods=wishart&distributions=20&weights=10&trees=10&n=100"
# A longer walk, by hand: WALK_SEEDS=20 WALK_STEPS=60 pytest tests/browser/test_continuity.py -k walk
SEEDS, STEPS = int(os.environ.get("WALK_SEEDS", 1)), int(os.environ.get("WALK_STEPS", 14))
SHOWN = """() => {
    const main = document.querySelector("[data-testid=stMain]");
    const all = (what, root = main) => [...root.querySelectorAll(what)];
    const edges = all("*").flatMap((one) => (one.shadowRoot ? all(".edge .line", one.shadowRoot) : []));
    return {
        link: location.pathname + location.search,
        text: main.innerText.replace(/done: about .* to go/, ""),
        values: all("input, textarea").map((input) => [input.value, input.checked]),
        chosen: all("[aria-selected=true], [aria-checked=true], [aria-pressed=true]").map((e) => e.innerText),
        edges: edges.map((line) => line.getAttribute("d")),
    };
}"""


def test_the_first_gesture_on_a_restarted_server_counts(visit):
    with serve() as first:
        visitor = visit(first.url + "?b=0&methods=wishart")
        visitor.press("+ Latent")
        visitor.settle()
        visitor.choose("Model", "Two factors")
    with serve(port=first.port):
        visitor.connection(is_up=True)
        visitor.slide("Nonlinearity b", 1)
        visitor.page.wait_for_url("**b=1.0*")
        assert visitor.headline == visit(visitor.page.url).headline
        assert visitor.link["model"] == "one-t-separation"
        visitor.choose("Model", "Your drawing")
        assert len(from_link(visitor.link).model.latents) == 3


def test_each_kind_of_control_works_at_once_in_a_new_session(visit):
    visitor = visit("?methods=wishart")
    for gesture, name, value in (
        (lambda: visitor.choose("Model", "Cross-construct"), "model", "cross-construct"),
        (visitor.page.get_by_role("button", name="Draw again").first.click, "seed", "1"),
        (lambda: visitor.tab("Scores"), "view", "scores"),
    ):
        with visitor.cut(lose_session=True):
            pass
        gesture()
        assert visitor.link[name] == value


@pytest.mark.parametrize("lose_session", [False, True])
def test_an_edit_during_a_cut_arrives_and_does_not_override_the_next_choice(visit, lose_session):
    visitor = visit("?methods=wishart")
    with visitor.cut(lose_session):
        visitor.press("+ Observed")
    visitor.sees("of 45 splits")
    with visitor.cut(lose_session):
        visitor.press("+ Observed")
    visitor.choose("Model", "One factor")
    visitor.sees("3 of 3 splits")
    assert from_link(visitor.link).model == tl.preset("three-t-separations")
    expect(visitor.page.locator("g.node")).to_have_count(5)


def test_a_thesis_result_and_the_practice_score_outlast_a_reload_elsewhere(visit):
    visitor = visit("learn?lesson=practice&methods=wishart")
    visitor.press("Yes")
    visitor.sees("of 1 right so far")
    visitor.go("Experiments")
    visitor.tab("The thesis")
    visitor.page.get_by_role("button", name="Figure 5.1").click()
    visitor.sees("Nonlinear data, b = 0.1")
    visitor.go("Explore")
    visitor.reload()
    visitor.go("Experiments")
    visitor.sees("Nonlinear data, b = 0.1")
    visitor.go("Learn")
    visitor.sees("of 1 right so far")


def gestures(visitor, rng):
    """Those that the open page offers now."""
    page, main = visitor.page, visitor.page.get_by_test_id("stMain")

    def choose(box):
        box.click()
        rng.choice(page.get_by_role("option").all()[:5]).click()
        page.keyboard.press("Escape")

    def type_into(box):
        values = box.get_attribute("aria-label") == "Over"
        box.fill(rng.choice(["0; 0,5", "oops"] if values else ["F =~ x1+x2+x3+x4+x5", "F =~ +"]))
        box.press("Tab")

    labels = "Draw|Next|Back|Yes|Run|Find|. Latent|Undo|All splits"
    kinds = {
        "[role=tab], [data-testid=stButtonGroup] [role=radio]": lambda control: control.click(),
        "[data-testid=stSelectbox] input": choose,
        "textarea, [data-testid=stTextInput] input": type_into,
        "[data-testid=stSlider] input": lambda slider: slider.press(rng.choice(["ArrowLeft", "ArrowRight"])),
        f"button:text-matches('^({labels})'), button:has(p:text-matches('^({labels})'))": lambda b: b.click(),
    }
    found = [
        [
            (act, control)
            for control in main.locator(what).all()
            if control.is_visible() and control.is_enabled()
        ]
        for what, act in kinds.items()
    ]
    return [kind for kind in found if kind]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_random_walk_always_shows_what_a_fresh_visitor_on_that_state_sees(visit, seed):
    rng, walked = random.Random(seed), []
    with ExitStack() as running:
        server = running.enter_context(serve())
        visitor, stranger = visit(f"{server.url}?{QUICK}"), visit(f"{server.url}?{QUICK}")

        def restart():
            running.close()
            visitor.connection(is_up=False)
            running.enter_context(serve(port=server.port))
            visitor.connection(is_up=True)

        def lose_session():
            with visitor.cut(lose_session=True):
                pass

        def another_page():
            visitor.go(rng.choice(["Explore", "Learn", "Classifier", "Experiments", "Your data"]))

        def back():
            if visitor.page.evaluate("navigation.canGoBack"):
                visitor.page.go_back()

        def gesture():
            act, control = rng.choice(rng.choice(gestures(visitor, rng)))
            walked.append(control.evaluate("control => control.innerText || control.ariaLabel"))
            act(control)

        steps = [restart, lose_session, visitor.reload, back, another_page, another_page, *[gesture] * 8]
        for step in (step for _ in range(STEPS // len(steps)) for step in rng.sample(steps, len(steps))):
            walked.append(step.__name__)
            step()
            visitor.page.mouse.move(0, 0)
            visitor.settle()
            assert not visitor.page.get_by_test_id("stException").count(), walked
            stranger.page.goto(server.url + "_stcore/health")
            kept = visitor.page.evaluate("Object.entries(sessionStorage)")
            stranger.page.evaluate("kept => kept.forEach((entry) => sessionStorage.setItem(...entry))", kept)
            stranger.page.goto(visitor.page.url)
            stranger.settle()
            if visitor.button("Close").is_visible():  # a refusal is no part of the state
                visitor.press("Close")
                visitor.settle()
            assert visitor.page.evaluate(SHOWN) == stranger.page.evaluate(SHOWN), walked
