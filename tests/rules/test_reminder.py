import pytest

QUICK = "reminder_seconds = 20\n"


def test_left_on_he_cracks_thunder_every_two_minutes_with_a_flash(zandar):
    zandar.play("switch game", "wait 245")

    entrance, *reminders = zandar.times("thunder")
    assert reminders == pytest.approx([entrance + 120, entrance + 240], abs=0.03)
    assert set(reminders) <= set(zandar.flashes)


@pytest.mark.parametrize("touch", ["wave", "repeat", "hover 0.3"])
def test_a_touch_starts_the_time_again(make_zandar, touch):
    zandar = make_zandar(QUICK).play("switch game", "wait 15").forget()
    touched = zandar.room.now
    zandar.play(touch, "wait 21")

    assert zandar.times("thunder") == [pytest.approx(touched + 20, abs=0.25)]


def test_the_time_runs_from_the_end_of_his_speech(make_zandar):
    zandar = make_zandar(QUICK).play("switch fortune", "listen", "wait 21")

    (greeting,) = zandar.said()
    assert zandar.times("thunder") == [pytest.approx(greeting.t + greeting.seconds + 20, abs=0.03)]


def test_he_reminds_when_spent_too(make_zandar):
    zandar = make_zandar(QUICK).play("switch fortune").read(1, 2, 3, 4, 5).forget().play("wait 20")

    assert zandar.sounds == ["thunder"]


def test_he_never_reminds_in_off(make_zandar):
    zandar = make_zandar(QUICK).play("switch game", "listen", "switch off").forget().play("wait 60")

    assert zandar.transcript == []


def test_he_gives_up_after_fifteen_until_he_is_touched(make_zandar):
    zandar = make_zandar("reminder_seconds = 10").play("switch game").forget().play("wait 180")
    assert zandar.sounds == ["thunder"] * 15

    zandar.forget().play("repeat", "wait 11")
    assert zandar.sounds == ["thunder"]


@pytest.mark.parametrize(
    ("steps", "reminders"),
    [(["wave"], 0), (["light 0", "wait 1", "wave"], 0), (["wave", "wave"], 2), (["switch fortune"], 2)],
)
def test_once_he_has_given_up_one_wave_does_not_start_him_again(make_zandar, steps, reminders):
    zandar = make_zandar("reminder_seconds = 10\nmax_reminders = 2").play("switch game", "wait 30")
    zandar.play(*steps).forget().play("wait 40")

    assert zandar.sounds == ["thunder"] * reminders


@pytest.mark.parametrize(
    ("settings", "reminders"),
    [("reminder_seconds = 10\nmax_reminders = 0", 17), ("reminder_seconds = 0", 0)],
    ids=["no limit", "turned off"],
)
def test_zero_in_the_settings(make_zandar, settings, reminders):
    zandar = make_zandar(settings).play("switch game").forget().play("wait 170")

    assert zandar.sounds == ["thunder"] * reminders


def test_it_disturbs_neither_a_reading_nor_repeat(make_zandar):
    zandar = make_zandar(QUICK).play("switch fortune").read(1, 2, 3, 4).forget()
    zandar.play("wait 21", "repeat").read(5)

    assert [fortune.disk for fortune in zandar.said()] == [4, 5]
    assert (zandar.sounds[0], zandar.sounds[-1]) == ("thunder", "long_thunder")
