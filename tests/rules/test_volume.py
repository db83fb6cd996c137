import pytest


@pytest.fixture
def levels(mocker):
    """The volumes that are set from here on, as the settings would give them."""

    def watch(zandar):
        gains = mocker.spy(zandar.unit.speaker, "set_gains")
        return lambda: [round(100 * call.args[0] ** 0.5) for call in gains.call_args_list]

    return watch


def changes(levels):
    return [level for level, before in zip(levels, [None, *levels], strict=False) if level != before]


@pytest.mark.parametrize(
    ("volume", "steps"),
    [(80, [100, 20, 40, 60, 80]), (55, [80, 100, 20, 40, 55]), (0, [20, 40, 60, 80, 100])],
)
def test_a_long_press_steps_once_through_the_levels_with_a_sample_of_each(make_zandar, levels, volume, steps):
    zandar = make_zandar(f"volume = {volume}").play("switch game")
    heard = levels(zandar)
    zandar.play("press", "wait 30", "release")

    assert changes(heard()) == steps
    assert zandar.notices == ["volume"] * 5


def test_the_level_at_which_it_is_let_go_lasts_through_off(game, levels):
    game.play("press", "wait 4.5", "release", "wait 5", "switch off")
    heard = levels(game)
    game.play("switch game").ask()

    assert set(heard()) == {20}
    assert game.notices == ["volume"] * 2


def test_it_waits_for_an_answer_and_does_not_replace_it(game):
    game.play("wave", "press", "wave", "wait 6", "release", "listen", "repeat")

    first, sample, *_, repeated = game.said()
    assert sample.t >= first.t + first.seconds
    assert repeated.text == first.text


def test_a_slide_ends_it_and_off_has_none(game):
    game.play("press", "wait 2.5", "switch off", "wait 5", "release", "press", "wait 5", "release")

    assert game.notices == ["volume"]
