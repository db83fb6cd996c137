import pygame
import pytest

from zandar.play import controls, tray
from zandar.play.hints import hint
from zandar.play.paint import CREAM

BALL = (0, 530)
BEARD = (0, 410)
HAT = (0, 110)
OFF, GAME, FORTUNE = ((x, controls.SWITCH.centery) for x in (64, 144, 224))


def advice(sitting):
    return hint(sitting.story, sitting.player.now)


def assert_a_whole_reading(desk, sitting, places):
    disks = [sitting.player.disks[place] for place in places]
    assert [line["disk"] for line in sitting.said("fortune")] == disks
    assert list(sitting.story.turned(sitting.player.now)) == disks
    assert sitting.events("sound")[-1]["name"] == "long_thunder"
    assert "over" in advice(sitting)
    assert desk.colour("tray", tray.SUBJECT.midtop) == pygame.Color(CREAM)[:3]


def test_a_game_and_a_reading_by_keyboard(desk, sitting):
    for keys in "G", "  ", "r", "f":
        desk.type(*keys)
        desk.listen()
    for move in pygame.K_RIGHT, pygame.K_DOWN, pygame.K_LEFT, pygame.K_DOWN, "n":
        desk.type(move, "d", "d")
        desk.listen()

    answer, repeated = sitting.answers
    assert (repeated["text"], repeated["repeat"]) == (answer["text"], True)
    assert_a_whole_reading(desk, sitting, [1, 5, 4, 8, 9])


def test_a_game_and_a_reading_by_mouse(desk, sitting):
    for click in (
        ("controls", GAME),
        ("figure", BALL),
        ("controls", controls.WAVE.center),
        ("controls", controls.REPEAT.center),
        ("controls", FORTUNE),
    ):
        desk.click(*click)
        desk.listen()
    for place in 0, 23, 7, 12, 2:
        desk.click("tray", tray.PLACES[place].center)
        desk.click("tray", tray.WAVE.center)
        desk.listen()

    assert [line["repeat"] for line in sitting.answers] == [False, True]
    assert_a_whole_reading(desk, sitting, [0, 23, 7, 12, 2])

    before = list(sitting.player.disks)
    desk.click("controls", OFF)
    desk.listen()
    assert not sitting.story.turned(sitting.player.now)
    assert sitting.player.disks != before


def test_the_slider_follows_a_drag_until_it_is_let_go(desk, sitting):
    desk.mouse(pygame.MOUSEBUTTONDOWN, "controls", OFF)
    desk.mouse(pygame.MOUSEMOTION, "controls", (900, 0))
    desk.mouse(pygame.MOUSEBUTTONUP, "controls", (900, 0))
    desk.mouse(pygame.MOUSEMOTION, "controls", GAME)
    desk.wait(0.5)

    assert sitting.events("mode")[-1]["mode"] == "fortune"


def test_repeat_stays_down_for_as_long_as_its_key(desk, sitting):
    desk.post(pygame.KEYDOWN, key=pygame.K_r, unicode="r")
    desk.type("x")
    desk.wait(1)
    assert sitting.rig.panel.pressed

    desk.post(pygame.KEYUP, key=pygame.K_r, unicode="r")
    desk.wait(0.2)
    assert not sitting.rig.panel.pressed


def test_the_hand_is_seen_and_the_ball_glows_for_as_long_as_he_waits(desk, sitting):
    desk.type("g")
    desk.listen()
    ball, beard = desk.colour("figure", BALL), desk.colour("figure", BEARD)

    desk.type(" ")
    desk.wait(0.3)
    assert desk.colour("figure", BEARD)[2] < beard[2] - 50

    desk.wait(5.7)
    assert sum(desk.colour("figure", BALL)) > sum(ball) + 100
    assert "Once more" in advice(sitting)

    desk.wait(1)
    assert desk.colour("figure", BALL) == ball
    assert "Once more" not in advice(sitting)


def test_the_dimmer_darkens_the_scene_until_he_cannot_see(desk, sitting):
    desk.type("g")
    desk.listen()
    hat = desk.colour("figure", HAT)

    desk.click("controls", (controls.DIMMER.left + 5, controls.DIMMER.centery))
    desk.listen()
    assert sum(desk.colour("figure", HAT)) < sum(hat) / 3

    desk.type(" ")
    desk.listen()
    assert [line["notice"] for line in sitting.said("notice")] == ["too_dark"]
    assert "light up" in advice(sitting)

    desk.click("controls", (controls.DIMMER.right + 18, controls.DIMMER.centery))
    desk.listen()
    desk.type(" ", " ")
    desk.listen()
    assert len(sitting.answers) == 1


def test_a_suspend_loses_no_wave_and_is_not_made_up_for(desk, sitting):
    desk.type("g")
    desk.listen()
    before = sitting.player.now

    desk.type(" ", " ")
    desk.window.run([0.02, 8 * 3600.0, 3.0])

    assert len(sitting.answers) == 1
    assert sitting.player.now < before + 3


def test_repainting_only_what_changed_leaves_nothing_behind(desk):
    desk.type("-", "g")
    desk.listen()
    desk.type("n", "d", "d")
    desk.wait(2)
    patched = pygame.image.tobytes(pygame.display.get_surface(), "RGB")

    pygame.display.get_surface().fill("green")
    desk.post(pygame.WINDOWEXPOSED)
    desk.window.run([0.0])

    assert pygame.image.tobytes(pygame.display.get_surface(), "RGB") == patched


@pytest.mark.parametrize("size", [(1, 1), (300, 900), (1500, 400)])
def test_it_plays_in_a_window_of_any_shape(desk, sitting, size):
    desk.resize(*size)
    desk.click("controls", GAME)
    desk.wait(0.5)

    assert sitting.story.mode == "game"


@pytest.mark.parametrize(
    "leave",
    [
        lambda desk: desk.post(pygame.QUIT),
        lambda desk: desk.type("q"),
        lambda desk: desk.click("controls", controls.QUIT.center),
    ],
)
def test_leaving(desk, leave):
    ticks = iter([0.1] * 10)
    leave(desk)
    desk.window.run(ticks)

    assert len(list(ticks)) == 9
