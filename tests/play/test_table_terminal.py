import io
import os
import re
from itertools import repeat

import pytest
from rich.console import Console

from tabletop.disks import SUBJECTS
from zandar.play.table.terminal import TableTerminal

pytest.importorskip("termios")

TYPED = {"Enter": "\n", "Space": " "}


@pytest.fixture
def pipe():
    ours, theirs = os.pipe()
    with os.fdopen(ours) as keys, os.fdopen(theirs, "wb", buffering=0) as keyboard:
        yield keys.fileno(), keyboard


def test_a_newcomer_types_the_first_key_that_is_offered_all_the_way_to_the_next_game(lay, sitting, pipe):
    table, screen, (fd, keyboard) = (
        lay("Zoë,[bold]Ben"),
        io.StringIO(),
        pipe,
    )
    game = table.game

    def reading_the_screen():
        answered = 0
        for _ in range(3000):
            yield 0.5
            shown = screen.getvalue()
            if shown.count("A new game") == 2:
                return
            if len(shown) > answered and (offer := re.match(r"\[(\w+)\] ", shown.splitlines()[-1])):
                keyboard.write(TYPED.get(offer[1], offer[1]).encode())
                answered = len(shown)

    TableTerminal(table, Console(file=screen), fd).run(reading_the_screen())

    assert table.game is not game
    assert "[bold]Ben guesses in secret." in screen.getvalue()
    turned = re.findall(f"{re.escape(game.asker.name)} turns the disk over: (.*)!", screen.getvalue())
    assert turned == [SUBJECTS[disk] for disk in game.prize]


def test_with_no_input_a_bot_hears_its_fortune_out(lay, sitting, pipe):
    (fd, keyboard), screen = pipe, io.StringIO()
    keyboard.close()
    TableTerminal(lay("bot"), Console(file=screen), fd).run(repeat(0.5, 1000))

    assert len(sitting.said("fortune")) == 5
    assert screen.getvalue().endswith("[O] Slide to OFF\n")
    assert sitting.player.now < 200


def test_the_status_shows_the_table_but_no_secret(lay, sitting):
    def status(secret):
        terminal = TableTerminal(lay("Ana,Ben,Cy"), Console(file=io.StringIO()))
        for key in "g", "enter", "1", "1", secret:
            terminal.handle_key(key)
            terminal.advance(0.5)
        return terminal.status()

    yes, no = status("1"), status("2")

    assert yes[yes.plain.index(")") :] == no[no.plain.index(")") :]  # After the ball, which is flashing.
    assert re.search(r"Ana +hand \^ .* YES\n +Ben +hand # .* secret\n", yes.plain)
