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
    return hint(sitting.observed, sitting.player.now)


def assert_a_whole_reading(ui, sitting, places):
    disks = [sitting.player.disks[place] for place in places]
    assert [line["disk"] for line in sitting.said("fortune")] == disks
    assert list(sitting.observed.turned(sitting.player.now)) == disks
    assert sitting.events("sound")[-1]["name"] == "long_thunder"
    assert "over" in advice(sitting)
    assert ui.colour("tray", tray.SUBJECT.midtop) == pygame.Color(CREAM)[:3]


def test_a_game_and_a_reading_by_keyboard(ui, sitting):
    for keys in "G", "  ", "r", "f":
        ui.type(*keys)
        ui.listen()
    for move in pygame.K_RIGHT, pygame.K_DOWN, pygame.K_LEFT, pygame.K_DOWN, "n":
        ui.type(move, "d", "d")
        ui.listen()

    answer, repeated = sitting.answers
    assert (repeated["text"], repeated["repeat"]) == (answer["text"], True)
    assert_a_whole_reading(ui, sitting, [1, 5, 4, 8, 9])


def test_a_game_and_a_reading_by_mouse(ui, sitting):
    for click in (
        ("controls", GAME),
        ("wizard_view", BALL),
        ("controls", controls.WAVE.center),
        ("controls", controls.REPEAT.center),
        ("controls", FORTUNE),
    ):
        ui.click(*click)
        ui.listen()
    for place in 0, 23, 7, 12, 2:
        ui.click("tray", tray.PLACES[place].center)
        ui.click("tray", tray.WAVE.center)
        ui.listen()

    assert [line["repeat"] for line in sitting.answers] == [False, True]
    assert_a_whole_reading(ui, sitting, [0, 23, 7, 12, 2])

    before = list(sitting.player.disks)
    ui.click("controls", OFF)
    ui.listen()
    assert not sitting.observed.turned(sitting.player.now)
    assert sitting.player.disks != before


def test_the_slider_follows_a_drag_until_it_is_let_go(ui, sitting):
    ui.mouse(pygame.MOUSEBUTTONDOWN, "controls", OFF)
    ui.mouse(pygame.MOUSEMOTION, "controls", (900, 0))
    ui.mouse(pygame.MOUSEBUTTONUP, "controls", (900, 0))
    ui.mouse(pygame.MOUSEMOTION, "controls", GAME)
    ui.wait(0.5)

    assert sitting.events("mode")[-1]["mode"] == "fortune"


def test_repeat_stays_down_for_as_long_as_its_key(ui, sitting):
    ui.post(pygame.KEYDOWN, key=pygame.K_r, unicode="r")
    ui.type("x")
    ui.wait(1)
    assert sitting.rig.panel.pressed

    ui.post(pygame.KEYUP, key=pygame.K_r, unicode="r")
    ui.wait(0.2)
    assert not sitting.rig.panel.pressed


def test_the_hand_is_seen_and_the_ball_glows_for_as_long_as_he_waits(ui, sitting):
    ui.type("g")
    ui.listen()
    ball, beard = ui.colour("wizard_view", BALL), ui.colour("wizard_view", BEARD)

    ui.type(" ")
    ui.wait(0.3)
    assert ui.colour("wizard_view", BEARD)[2] < beard[2] - 50

    ui.wait(5.7)
    assert sum(ui.colour("wizard_view", BALL)) > sum(ball) + 100
    assert "Once more" in advice(sitting)

    ui.wait(1)
    assert ui.colour("wizard_view", BALL) == ball
    assert "Once more" not in advice(sitting)


def test_the_dimmer_darkens_the_scene_until_he_cannot_see(ui, sitting):
    ui.type("g")
    ui.listen()
    hat = ui.colour("wizard_view", HAT)

    ui.click("controls", (controls.DIMMER.left + 5, controls.DIMMER.centery))
    ui.listen()
    assert sum(ui.colour("wizard_view", HAT)) < sum(hat) / 3

    ui.type(" ")
    ui.listen()
    assert [line["notice"] for line in sitting.said("notice")] == ["too_dark"]
    assert "light up" in advice(sitting)

    ui.click("controls", (controls.DIMMER.right + 18, controls.DIMMER.centery))
    ui.listen()
    ui.type(" ", " ")
    ui.listen()
    assert len(sitting.answers) == 1


def test_a_suspend_loses_no_wave_and_is_not_made_up_for(ui, sitting):
    ui.type("g")
    ui.listen()
    before = sitting.player.now

    ui.type(" ", " ")
    ui.window.run([0.02, 8 * 3600.0, 3.0])

    assert len(sitting.answers) == 1
    assert sitting.player.now < before + 3


def test_repainting_only_what_changed_leaves_nothing_behind(ui):
    ui.type("-", "g")
    ui.listen()
    ui.type("n", "d", "d")
    ui.wait(2)
    patched = pygame.image.tobytes(pygame.display.get_surface(), "RGB")

    pygame.display.get_surface().fill("green")
    ui.post(pygame.WINDOWEXPOSED)
    ui.window.run([0.0])

    assert pygame.image.tobytes(pygame.display.get_surface(), "RGB") == patched


@pytest.mark.parametrize("size", [(1, 1), (300, 900), (1500, 400)])
def test_it_plays_in_a_window_of_any_shape(ui, sitting, size):
    ui.resize(*size)
    ui.click("controls", GAME)
    ui.wait(0.5)

    assert sitting.observed.mode == "game"


@pytest.mark.parametrize(
    "leave",
    [
        lambda ui: ui.post(pygame.QUIT),
        lambda ui: ui.type("q"),
        lambda ui: ui.click("controls", controls.QUIT.center),
    ],
)
def test_leaving(ui, leave):
    ticks = iter([0.1] * 10)
    leave(ui)
    ui.window.run(ticks)

    assert len(list(ticks)) == 9
