import pytest

from tabletop.kit.code_page import guess


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Czy będę sławny?\nCzy mój kot mnie słucha?", "cp1250"),
        ("Přijde zítra dědeček?\nDostanu štěně?", "cp1250"),
        ("Lesz-e jövőre kutyám?", "cp1250"),
        ("Буду ли я знаменит?", "cp1251"),
        ("Με ακούει η γάτα μου;\nΘα γίνω διάσημος;", "cp1253"),  # noqa: RUF001
        ("Serai-je très célèbre à Noël ?", "cp1252"),
        ("Sarò famoso?\nAndrò più lontano? È così?", "cp1252"),
        ("Serei campeão?\nVocê terá lições?", "cp1252"),
        ("¿Tendré un ñandú?", "cp1252"),
        ("Ist Jörg größer?", "cp1252"),
        ("Får jeg en blå bæ på øen?", "cp1252"),
        ("Will I get £5 or 2 m³?", "cp1252"),
    ],
)
def test_a_short_list_is_read_as_written(text, encoding):
    assert guess(text.encode(encoding)).encoding == encoding


def test_a_doubtful_guess_is_shown_and_can_be_overruled(make, tmp_path):
    question = "Lesz-e idő \u2013 Zoë\u2019s \u2013 kutyám?"
    (path := tmp_path / "q.txt").write_bytes(question.encode("cp1250"))

    assert "cp1252, so line 1 reads: Lesz-e idõ" in make("--questions", path)[1]
    printed, said = make("--questions", path, "--encoding", "cp1250")
    assert printed.questions()[0] == question
    assert "taken" not in said
