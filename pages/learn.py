"""Learn: seven short lessons on t-separation, and practice."""

from tetradlab.ui.components.frame import page
from tetradlab.ui.learn.position import PRACTICE, place
from tetradlab.ui.learn.practice import practice
from tetradlab.ui.learn.view import lesson_step, navigation

with page(lambda: place().link()):
    here = place()
    navigation(here)
    if here.lesson == PRACTICE:
        practice(here)
    else:
        lesson_step(here)
