import pygame
import pytest

from tabletop import questions
from zandar.play.canvas import Frame
from zandar.play.lettering import label
from zandar.play.table import board, card, hands, panel, seats, window
from zandar.play.table.prompts import prompt

ENTER = pygame.K_RETURN


def at(origin, point):
    return origin[0] + point[0], origin[1] + point[1]


def pixels():
    return pygame.image.tobytes(pygame.display.get_surface(), "RGB")


def test_a_newcomer_clicks_the_first_button_all_the_way_to_the_next_game(lay, desk_at, sitting):
    table = lay("Ana,bot")
    desk, game = desk_at(table), table.game
    desk.resize(256, 160)
    for _ in range(2000):
        if table.game is not game:
            break
        if (buttons := panel.buttons(prompt(table))) and not table.player.hand:
            desk.click("page", buttons[0][0].center)
        desk.window.run([1.0])

    assert [line["disk"] for line in sitting.said("fortune")] == game.prize
    assert len(game.prize) == 5
    assert [line["mode"] for line in sitting.events("mode")] == ["off", "game", "fortune", "off"]
    assert prompt(table).offers[0].label == "Slide to GAME"


@pytest.mark.parametrize("by", ["key", "mouse"])
def test_a_secret_yes_and_a_secret_no_look_the_same_until_the_reveal(sit, desk_at, by):
    def watch(key, button):
        with sit() as sitting:
            table = sitting.lay("Ana,Ben,Cy")
            desk, frames = desk_at(table), []
            desk.type("g")
            desk.wait(0.5)
            desk.type(ENTER, "1", "1")
            desk.wait(0.1)
            if by == "key":
                desk.type(key)
            else:
                desk.click("page", panel.buttons(prompt(table))[0][0].center, button)
            for keys in "", "", "3", "  ", "", "":
                desk.type(*keys)
                desk.window.run([0.4])
                frames.append(pixels())
            table.game.hear("yes")
            desk.window.run([0.0])
            return frames, table.game.token(table.game.seats[1]), pixels()

    yes, no = watch("1", pygame.BUTTON_LEFT), watch("2", pygame.BUTTON_RIGHT)

    assert yes[0] == no[0]
    assert (yes[1], no[1]) == ("yes", "no")
    assert yes[2] != no[2]


def test_the_pieces_themselves_can_be_clicked_and_a_refusal_is_shown(lay, desk_at):
    table = lay("Ana,Ben")
    desk, game = desk_at(table), table.game
    ana, ben = game.seats

    def click(origin, point):
        desk.click("page", at(origin, point))
        desk.wait(0.1)

    click(window.CARD, card.HALVES[1].center)
    assert table.refusal == "First slide his switch to GAME."
    desk.type("g")
    desk.wait(0.5)
    click(window.CARD, card.HALVES[1].center)
    click(window.CARD, card.HALVES[1].center)
    assert game.question == 2 * game.card + 1

    panel_area = pygame.Rect(desk.window.layout.page.pixel(panel.PROMPT.topleft), (320, 56))
    before = pygame.image.tobytes(pygame.display.get_surface().subsurface(panel_area), "RGB")
    click(window.CENTRE, board.PLACES[7])
    assert table.refusal == "Not now: Ana has yet to guess."
    assert pygame.image.tobytes(pygame.display.get_surface().subsurface(panel_area), "RGB") != before

    desk.type("1", "3")
    desk.wait(0.1)
    game.hear("no")
    click(window.corner(game, ben), seats.ASK_AGAIN.center)
    game.hear("yes")
    desk.type(ENTER)
    click(window.CENTRE, board.PLACES[7])
    assert (ana.circles, ben.can_ask_again) == ([7], False)


def test_a_click_on_a_disk_or_on_him_waves_that_disk(lay, desk_at, sitting):
    table = lay("Ana")
    desk = desk_at(table)
    desk.type("f")
    desk.listen()
    desk.click("page", at(window.CENTRE, board.PRIZES[3]))
    desk.click("page", window.CENTRE)
    desk.listen()

    assert list(table.turned) == [table.prize[3]]


def test_long_names_leave_room_for_every_button(lay):
    table = lay(",".join(letter * 200 for letter in "ABCD"))
    for key in "g", "enter", "1", "1", "1", "2", "2":
        hands.strike(table, key)
        table.advance(0.5)
    table.game.hear("no")
    boxes = [box for box, _, _ in panel.buttons(prompt(table))]

    assert len(boxes) == 5
    assert all(panel.PROMPT.contains(box) and box.width > 150 for box in boxes)
    assert panel.TEXT.contains(
        label(Frame(0, 0, 1), panel.TEXT.inflate(0, 1000), prompt(table).text, 16).rect
    )


def test_every_question_fits_its_half_of_the_card():
    box = card.HALVES[0].inflate(-16, -8)
    for question in questions.load():
        assert box.contains(label(Frame(0, 0, 1), box.inflate(0, 1000), question, 17).rect), question
