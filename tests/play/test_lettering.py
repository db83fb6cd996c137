import pygame
import pytest

from tabletop.disks import SUBJECTS
from zandar.play import hints, tray, window
from zandar.play.canvas import CoordinateFrame
from zandar.play.lettering import label

PAGE = CoordinateFrame(0, 0, 1.0)


def assert_fits_legibly(box, text, size):
    """A label shrinks to fit, so give it spare height and see that it needs none at this size."""
    assert box.contains(label(PAGE, box.inflate(0, 1000), text, size).rect), text


def test_every_caption_fits(home):
    def longest(*kinds):
        return max((clip.text for clip in home.library.clips if clip.kind.startswith(kinds)), key=len)

    assert_fits_legibly(window.WORDS, f"{longest('lead_in')} {longest('yes', 'no', 'again', 'friend')}", 20)
    assert_fits_legibly(window.WORDS, f"{longest('fortune')} {longest('subject')}", 20)
    for clip in home.library.clips:
        assert_fits_legibly(window.WORDS, clip.text, 20)


def test_every_subject_fits():
    for subject in SUBJECTS.values():
        assert_fits_legibly(tray.SUBJECT, subject, 20)


def test_every_hint_fits():
    for text in hints.AFTER.values():
        assert_fits_legibly(window.HINT, text, 16)


def test_a_letter_keeps_its_accents_unless_the_font_lacks_it():
    def ink(text):
        return pygame.image.tobytes(label(PAGE, window.WORDS, text, 27).image, "RGBA")

    assert ink("Zoë") != ink("Zoe")
    assert ink("Nguyễn") == ink("Nguyen")


@pytest.mark.parametrize("name", ["", "w" * 250, "a b " * 60, "\udcff", "\u200b", "\N{MAGE}"])
def test_any_file_name_makes_a_caption_that_fits(name):
    assert window.WORDS.contains(label(PAGE, window.WORDS, name, 27).rect)
