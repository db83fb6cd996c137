def test_two_waves_get_one_answer(zandar):
    zandar.play("switch game", "listen", "wave", "wave")

    assert zandar.sounds == ["thunder", "whoosh", "whoosh"]
    assert len(zandar.said("yes", "no", "again", "friend")) == 1


def test_repeat_does_not_use_up_a_fortune(zandar):
    zandar.play("switch fortune", "listen", "wave disk=3", "wave disk=3", "listen", "repeat")

    first, second = zandar.said("fortune")
    assert second.text == first.text
    assert zandar.sounds.count("long_thunder") == 1


def test_my_tag_is_disk_7(make_zandar):
    zandar = make_zandar(disks="disk,uid\n7,04:A1:B2:C3:D4:E5:F6")
    zandar.play("switch fortune", "listen", "wave tag=04A1B2C3D4E5F6", "wave tag=04A1B2C3D4E5F6")

    assert [fortune.disk for fortune in zandar.said("fortune")] == [7]


def test_my_settings_allow_play_by_candlelight(make_zandar):
    steps = ["light 1", "switch game", "listen", "wave", "wave"]
    usual, mine = make_zandar().play(*steps), make_zandar("min_lux = 0").play(*steps)

    assert usual.said("notice")[0].notice == "too_dark"
    assert mine.said("notice") == []
    assert mine.sounds.count("whoosh") == 2
