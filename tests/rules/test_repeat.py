import pytest


def test_he_repeats_an_answer_word_for_word_with_its_lead_in(game):
    game.play(*["wave", "wave", "listen", "repeat", "listen"] * 8)

    assert any(hasattr(answer, "lead_in") for answer in game.answers)
    for said, repeated in zip(game.answers[::2], game.answers[1::2], strict=True):
        assert not said.repeat
        assert vars(repeated) == vars(said) | {"t": repeated.t, "repeat": True}


def test_he_repeats_his_greeting(zandar):
    zandar.play("switch fortune", "listen", "repeat")

    first, second = zandar.said("greeting")
    assert second.text == first.text


def test_repeat_does_not_use_up_a_fortune(reading):
    reading.read(1, 2, 3, 4).play("repeat", "listen", "repeat")

    assert [fortune.disk for fortune in reading.said()] == [1, 2, 3, 4, 4, 4]
    assert "long_thunder" not in reading.sounds


def test_spent_he_repeats_the_last_fortune_with_no_more_thunder(spent):
    spent.play("wave", "listen", "repeat")

    assert [(fortune.disk, fortune.repeat) for fortune in spent.said("fortune")] == [(5, True)]
    assert spent.sounds == []


def test_he_repeats_what_a_slide_cut_short(reading):
    reading.play("wave disk=3", "wave disk=3", "wait 0.4", "switch game", "listen", "repeat")

    assert [fortune.disk for fortune in reading.said()] == [3, 3]


def test_a_greeting_that_never_began_is_not_the_last_thing_he_said(game):
    game.ask().play("switch fortune", "wait 1", "switch game", "listen", "repeat")

    first, second = game.said()
    assert second.text == first.text


def test_a_notice_does_not_replace_what_he_said(reading):
    reading.read(3, 3).play("repeat")

    assert [line.kind for line in reading.said()] == ["fortune", "notice", "fortune"]


def test_it_acts_on_release(game):
    game.ask().do("press", "wait 1.8")
    assert len(game.answers) == 1

    game.play("release")
    assert len(game.answers) == 2


def test_a_long_press_repeats_nothing(game):
    game.ask().play("press", "wait 2.1", "release")

    assert len(game.answers) == 1


def test_a_blip_is_no_press_and_does_not_spoil_the_next(game):
    game.ask().play("press", "wait 0.01", "release")
    assert len(game.answers) == 1

    game.play("press", "wait 0.01", "release", "wait 0.02", "repeat")
    assert len(game.answers) == 2


def test_it_changes_no_odds(make_zandar):
    plain = make_zandar().play("switch game").ask(5)
    pestered = make_zandar().play("switch game").play(*["wave", "wave", "listen", "repeat", "listen"] * 5)

    assert [answer.text for answer in pestered.answers[::2]] == [answer.text for answer in plain.answers]


def test_it_keeps_a_lone_first_wave_however_long_he_speaks(reading):
    reading.play("wave disk=3", "wait 2", "repeat", "listen", "wave")

    assert [line.kind for line in reading.said()] == ["greeting", "fortune"]
    assert reading.said("fortune")[0].disk == 3


def test_it_does_nothing_while_he_is_busy(game):
    game.ask().play("wave", "wave", "repeat", "repeat")

    assert [answer.repeat for answer in game.answers] == [False, False]


def test_it_does_nothing_before_he_has_spoken(game):
    game.play("repeat")

    assert game.transcript == []


def test_speech_ducks_thunder(reading):
    gains = []
    reading.do("switch game", "wait 0.5")
    reading.unit.speaker.tap = lambda now, action, detail: action == "gains" and gains.append(detail)
    reading.play("repeat")

    (speech, ducked), (_, restored) = gains
    assert ducked == pytest.approx(speech / 4)
    assert restored == speech
