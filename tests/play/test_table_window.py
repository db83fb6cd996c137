import pygame
import pytest

from tabletop import questions
from zandar.play.canvas import CoordinateFrame
from zandar.play.lettering import label
from zandar.play.table import actions, board, prompt_panel, question_card, seats, window
from zandar.play.table.prompts import prompt

ENTER = pygame.K_RETURN


def at(origin, point):
    return origin[0] + point[0], origin[1] + point[1]


def pixels():
    return pygame.image.tobytes(pygame.display.get_surface(), "RGB")


def test_a_newcomer_clicks_the_first_button_all_the_way_to_the_next_game(lay, ui_for, sitting):
    table = lay("Ana,bot")
    ui, game = ui_for(table), table.game
    ui.resize(256, 160)
    for _ in range(2000):
        if table.game is not game:
            break
        if (buttons := prompt_panel.buttons(prompt(table))) and not table.player.current_wave:
            ui.click("page", buttons[0][0].center)
        ui.window.run([1.0])

    assert [line["disk"] for line in sitting.said("fortune")] == game.prize
    assert len(game.prize) == 5
    assert [line["mode"] for line in sitting.events("mode")] == ["off", "game", "fortune", "off"]
    assert prompt(table).offers[0].label == "Slide to GAME"


@pytest.mark.parametrize("by", ["key", "mouse"])
def test_a_secret_yes_and_a_secret_no_look_the_same_until_the_reveal(sit, ui_for, by):
    def watch(key, button):
        with sit() as sitting:
            table = sitting.lay("Ana,Ben,Cy")
            ui, frames = ui_for(table), []
            ui.type("g")
            ui.wait(0.5)
            ui.type(ENTER, "1", "1")
            ui.wait(0.1)
            if by == "key":
                ui.type(key)
            else:
                ui.click("page", prompt_panel.buttons(prompt(table))[0][0].center, button)
            for keys in "", "", "3", "  ", "", "":
                ui.type(*keys)
                ui.window.run([0.4])
                frames.append(pixels())
            table.game.hear("yes")
            ui.window.run([0.0])
            return frames, table.game.token(table.game.seats[1]), pixels()

    yes, no = watch("1", pygame.BUTTON_LEFT), watch("2", pygame.BUTTON_RIGHT)

    assert yes[0] == no[0]
    assert (yes[1], no[1]) == ("yes", "no")
    assert yes[2] != no[2]


def test_the_pieces_themselves_can_be_clicked_and_a_refusal_is_shown(lay, ui_for):
    table = lay("Ana,Ben")
    ui, game = ui_for(table), table.game
    ana, ben = game.seats

    def click(origin, point):
        ui.click("page", at(origin, point))
        ui.wait(0.1)

    click(window.CARD, question_card.HALVES[1].center)
    assert table.refusal == "First slide his switch to GAME."
    ui.type("g")
    ui.wait(0.5)
    click(window.CARD, question_card.HALVES[1].center)
    click(window.CARD, question_card.HALVES[1].center)
    assert game.question == 2 * game.card + 1

    panel_area = pygame.Rect(ui.window.layout.page.pixel(prompt_panel.PROMPT.topleft), (320, 56))
    before = pygame.image.tobytes(pygame.display.get_surface().subsurface(panel_area), "RGB")
    click(window.CENTRE, board.PLACES[7])
    assert table.refusal == "Not now: Ana has yet to guess."
    assert pygame.image.tobytes(pygame.display.get_surface().subsurface(panel_area), "RGB") != before

    ui.type("1", "3")
    ui.wait(0.1)
    game.hear("no")
    click(window.corner(game, ben), seats.ASK_AGAIN.center)
    game.hear("yes")
    ui.type(ENTER)
    click(window.CENTRE, board.PLACES[7])
    assert (ana.circles, ben.can_ask_again) == ([7], False)


def test_a_click_on_a_disk_or_on_him_waves_that_disk(lay, ui_for, sitting):
    table = lay("Ana")
    ui = ui_for(table)
    ui.type("f")
    ui.listen()
    ui.click("page", at(window.CENTRE, board.PRIZES[3]))
    ui.click("page", window.CENTRE)
    ui.listen()

    assert list(table.turned) == [table.prize[3]]


def test_long_names_leave_room_for_every_button(lay):
    table = lay(",".join(letter * 200 for letter in "ABCD"))
    for key in "g", "enter", "1", "1", "1", "2", "2":
        actions.handle_key(table, key)
        table.advance(0.5)
    table.game.hear("no")
    boxes = [box for box, _, _ in prompt_panel.buttons(prompt(table))]

    assert len(boxes) == 5
    assert all(prompt_panel.PROMPT.contains(box) and box.width > 150 for box in boxes)
    assert prompt_panel.TEXT.contains(
        label(CoordinateFrame(0, 0, 1), prompt_panel.TEXT.inflate(0, 1000), prompt(table).text, 16).rect
    )


def test_every_question_fits_its_half_of_the_card():
    box = question_card.HALVES[0].inflate(-16, -8)
    for question in questions.load():
        assert box.contains(label(CoordinateFrame(0, 0, 1), box.inflate(0, 1000), question, 17).rect), (
            question
        )
