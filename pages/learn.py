"""Learn: seven short lessons on t-separation, and practice."""

from tetradlab.ui.frame import page
from tetradlab.ui.lessons.place import PRACTICE, place
from tetradlab.ui.lessons.practice import practice
from tetradlab.ui.lessons.view import lesson_step, navigation

with page(lambda: place().link()):
    here = place()
    navigation(here)
    if here.lesson == PRACTICE:
        practice(here)
    else:
        lesson_step(here)
