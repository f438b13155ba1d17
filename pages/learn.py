"""Learn: seven short lessons on t-separation, and practice."""

from tetradlab.ui.components.frame import page
from tetradlab.ui.learn.practice import practice
from tetradlab.ui.learn.view import lesson_step, navigation
from tetradlab.ui.state.learn import PRACTICE

with page("learn", "Learn t-separation") as visit:
    navigation(visit.learn)
    if visit.learn.lesson == PRACTICE:
        practice(visit.learn)
    else:
        lesson_step(visit.learn)
