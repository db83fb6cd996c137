"""What to do next, and the keys that do it. The window and the terminal both show these."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tabletop.disks import SUBJECTS
from tabletop.rules import Game, Seat, Verdict
from zandar.play import keys
from zandar.play.player_input import LUX
from zandar.play.table.game_table import GameTable


class Choice(NamedTuple):
    """One move that a prompt accepts, with its key and label."""

    key: str
    label: str
    move: Callable[[], object] | None = None
    """None for a key that always has the same job, such as a wave."""
    offered: bool = True
    """If not, it is still put to the referee, who gives the reason."""

    @property
    def keycap(self) -> str:
        return "Space" if self.key == " " else self.key.capitalize()


class Prompt(NamedTuple):
    """An instruction to the players, and the moves that answer it."""

    text: str
    choices: Sequence[Choice] = ()
    secret: bool = False
    """Nothing may show which of the first two choices was made."""

    @property
    def offers(self) -> list[Choice]:
        return [choice for choice in self.choices if choice.offered]


def prompt(table: GameTable) -> Prompt:
    game, player = table.game, table.player
    consulting = game is None or game.step in ("ask", "over")
    if consulting and player.observed.busy(player.now):
        return Prompt("Listen...")
    if not table.switched_right:
        return _slide(table)
    if consulting and table.listener.unseen:
        return _unseen(table)
    if game is None or table.prize:
        return _reading(table)
    if game.step == "ask":
        return _ask(table, game)
    if game.step == "reveal":
        return _reveal(table, game)
    people = [seat for seat in table.movers(game) if seat not in table.bots]
    return _move(table, game, people[0]) if people else Prompt(f"{table.movers(game)[0].name} is thinking...")


def _slide(table: GameTable) -> Prompt:
    name, game, wanted = table.leader, table.game, table.wanted
    if table.finished:
        why = f"{_last_disk(table)}That was the last one. Slide to OFF for a new game."
    elif wanted == "off":
        why = "He has told five fortunes and must rest. Slide to OFF, and then carry on: nothing is lost."
    elif table.turned:
        why = f"{name} still has disks to hear about. His switch must be at FORTUNE."
    elif table.prize:
        why = f"{name} {'has won' if game else 'has drawn'} five disks! Now his switch goes to FORTUNE."
    elif game and game.turn == 0 and game.step == "draw":
        why = "Guess how Zandar will answer. The first with five gems on the board wins a fortune. Wake him!"
    else:
        why = "His switch must be at GAME. Slide it back, and play goes on from where it was."
    key = next(key for key, position in keys.SLIDES.items() if position == wanted)
    return Prompt(why, [Choice(key, f"Slide to {wanted.upper()}", offered=not table.up_to_a_bot)])


def _unseen(table: GameTable) -> Prompt:
    speech, dim = table.player.observed.speech, table.player.dimmer < len(LUX) - 1
    if not (dim or (speech and speech.kind == "too_dark")):
        return Prompt("No whoosh? Wave again, or slide to OFF and back.", [_wave(table), Choice("o", "OFF")])
    return Prompt(
        "It is too dark for him to see a hand. Turn the light up, or press REPEAT just after he asks you to.",
        [Choice("+", "More light", offered=dim), Choice(keys.REPEAT, "REPEAT"), _wave(table)],
    )


def _wave(table: GameTable) -> Choice:
    return Choice("d", "Wave the disk") if table.prize else Choice(" ", "Wave")


def _last_disk(table: GameTable) -> str:
    return f"The disk says: {SUBJECTS[list(table.turned)[-1]]}! " if table.turned else ""


def _reading(table: GameTable) -> Prompt:
    name, count = table.leader, f"disk {len(table.turned) + 1} of {len(table.prize)}"
    if table.up_to_a_bot:
        return Prompt(f"{_last_disk(table)}{name} waves {count} over his ball.")
    if table.prize[table.cursor] in table.turned:
        return Prompt("That disk is read already. Mark one that is face down.", [Choice("n", "Next disk")])
    if table.player.observed.between_waves(table.player.now):
        return Prompt("Once more! Wave the same disk again.", [_wave(table)])
    return Prompt(f"{_last_disk(table)}{name}, wave {count} over his ball, twice.", [_wave(table)])


def _ask(table: GameTable, game: Game) -> Prompt:
    observed, name = table.player.observed, game.asker.name
    if table.up_to_a_bot:
        return Prompt(f"{name} asks Zandar, and waves over his ball.")
    if observed.between_waves(table.player.now):
        return Prompt("Once more! Wave again.", [_wave(table)])
    missed = "He missed the question. " if observed.speech and observed.speech.kind == "again" else ""
    again = "ASK AGAIN! " if game.asked_again and not missed else ""
    return Prompt(f"{missed}{again}{name}, ask him aloud, and wave over his ball twice.", [_wave(table)])


def _reveal(table: GameTable, game: Game) -> Prompt:
    text = f"The answer is {str(game.verdict).upper()}."
    for title, token in ("Right", game.verdict), ("Wrong", "no" if game.verdict == "yes" else "yes"):
        if names := [seat.name for seat in game.seats if game.token(seat) == token]:
            text += f" {title}: {', '.join(names)}."
    able = [seat for seat in game.may_ask_again if seat not in table.bots]
    cards = [
        Choice(str(n), f"{seat.name}: ASK AGAIN", partial(table.ask_again, game, seat), seat in able)
        for n, seat in enumerate(game.seats, 1)
    ]
    text += " Carry on, or spend a card to have him answer afresh." if able else ""
    return Prompt(text, [Choice(keys.ENTER, "Carry on", partial(table.carry_on, game)), *cards])


def _move(table: GameTable, game: Game, seat: Seat) -> Prompt:
    name = seat.name
    passing = Choice("3", "No guess", partial(game.guess, seat, None), game.step == "secrets")
    match game.step:
        case "draw":
            trade = partial(game.trade, table.cursor)
            option = " Or spend three gems to place one of them without asking."
            return Prompt(
                f"{name}, it is your turn. Draw a card.{option * game.may_trade}",
                [
                    Choice(keys.ENTER, "Draw a card", game.draw),
                    Choice("3", "Place one, pay two", trade, game.may_trade),
                ],
            )
        case "choose":
            pair = enumerate(drawn_questions(table, game))
            choices = [Choice(str(n + 1), question, partial(game.choose, n)) for n, question in pair]
            return Prompt(f"{name}, choose a question, and read it aloud.", choices)
        case "guess":
            stake = "place a gem; if wrong, you pay one" if seat.in_hand else "win a gem"
            text = f"{name}, how will he answer? If you are right, you {stake}."
            return Prompt(text, [*_yes_or_no(partial(game.guess, seat)), passing])
        case "secrets":
            win = "Right wins a gem" if seat.in_pile else "You have no gem left to win"
            lose = "wrong costs one" if seat.in_hand else "you have none to lose"
            text = f"{name}, you may guess too, in secret, so hide your hand. {win}, and {lose}."
            return Prompt(text, [*_yes_or_no(partial(game.guess, seat)), passing], secret=True)
        case "friend":
            friends = [
                Choice(str(n), friend.name, partial(game.ask_friend, friend), friend is not seat)
                for n, friend in enumerate(game.seats, 1)
            ]
            return Prompt(f"{name}, pick a friend. That answer will count as Zandar's.", friends)
        case "reply":
            return Prompt(f"{name}, answer {game.asker.name}'s question for Zandar.", _yes_or_no(game.reply))
        case _:
            return Prompt(
                f"{name}, you were right! Put a gem on any disk that has none of yours.",
                [Choice(keys.ENTER, "Put it on the marked disk", partial(game.place, table.cursor))],
            )


def drawn_questions(table: GameTable, game: Game) -> list[str]:
    """The two on the question card that has been drawn."""
    return [] if game.card is None else table.questions[2 * game.card : 2 * game.card + 2]


def _yes_or_no(move: Callable[[Verdict], None]) -> list[Choice]:
    return [Choice("1", "YES", partial(move, "yes")), Choice("2", "NO", partial(move, "no"))]
