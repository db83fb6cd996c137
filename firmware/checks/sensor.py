"""The wave sensor. Its limits come from the maker's curves and others' recordings, not from a real board."""

from statistics import median, pstdev

from firmware.checks import remedies
from firmware.checks.exam import Exam, Outcome, Turns
from firmware.senses.waves import WaveDetector
from hal.ports import Sample

_MOST_AT_REST = 100  # An open sensor reads under 10, and one behind a cover some hundreds.
_MOST_NOISE = 4.0  # Indoors it is 1 to 3, and in sun 5 to 10.
_LEAST_WAVE = 20  # A hand at 100 mm, which is the edge of his range.
_SUNLIGHT = 1000.0
_WITHOUT_SPIKES = 0.95
_MOST_MISSED = 0.02

_SETTLING = 0.5  # For the sensor to wake, and to forget the ball's light.
_AT_REST = 3.0
_REST_OF_A_WAVE = 1.0


def identity(exam: Exam) -> Turns[Outcome]:
    """Also takes the readings at rest, which the next three checks judge."""
    sensor = exam.parts.sensor
    sensor.open()
    yield from exam.quiet()
    for _ in exam.during(_SETTLING):
        sensor.read(exam.now)
        yield False
    asked = 0
    for _ in exam.during(_AT_REST):
        asked += 1
        _read(exam)
        yield False
    if (missed := asked - len(exam.trace)) > _MOST_MISSED * asked:
        found = f"{sensor.identity}, but {missed} of {asked} readings failed."
        return Outcome("failed", found, remedies.SENSOR_LOOSE)
    return Outcome("ok", f"{sensor.identity}.")


def resting_count(exam: Exam) -> Outcome:
    level = median(_counts(exam))
    found = f"{level:g} counts (limit {_MOST_AT_REST})."
    if level > _MOST_AT_REST:
        return Outcome("failed", found, remedies.COVERED)
    if not any(_counts(exam)) and _lux(exam) > _SUNLIGHT:
        return Outcome("failed", "It reads only zeros, in very bright light.", remedies.DAZZLED)
    return Outcome("ok", found)


def noise(exam: Exam) -> Outcome:
    counts = sorted(_counts(exam))
    deviation = pstdev(counts[: 1 + int(_WITHOUT_SPIKES * len(counts))])
    found = f"{deviation:.1f} counts, spikes aside (limit {_MOST_NOISE:g})."
    return Outcome("failed", found, remedies.DAZZLED) if deviation > _MOST_NOISE else Outcome("ok", found)


def room_light(exam: Exam) -> Outcome:
    lux, least = _lux(exam), exam.settings.min_lux
    found = f"{lux:.1f} lux (min_lux = {least:g})."
    return Outcome("failed", found, remedies.DARK) if lux < least else Outcome("ok", found)


def wave(exam: Exam) -> Turns[Outcome]:
    level, detector = median(_counts(exam)), WaveDetector(exam.parts.sensor.pulses)
    for t, sample in exam.trace:
        detector.feed(t, sample.proximity)
    yield from exam.request("check_wave")
    for _ in exam.patiently():
        if (latest := _read(exam)) and detector.feed(exam.now, latest.proximity):
            break
        yield True
    else:
        return Outcome("failed", "No wave was seen.", remedies.FAINT, unanswered=True)

    exam.answered, arrival = True, len(exam.trace) - 1
    for _ in exam.during(_REST_OF_A_WAVE):
        yield False
        _read(exam)
    strength = max(_counts(exam)[arrival:]) - level
    found = f"{strength:g} counts above rest (least {_LEAST_WAVE})."
    return Outcome("failed", found, remedies.FAINT) if strength < _LEAST_WAVE else Outcome("ok", found)


def _read(exam: Exam) -> Sample | None:
    if sample := exam.parts.sensor.read(exam.now):
        exam.trace.append((exam.now, sample))
    return sample


def _counts(exam: Exam) -> list[int]:
    return [sample.proximity for _, sample in exam.trace]


def _lux(exam: Exam) -> float:
    return median(sample.lux for _, sample in exam.trace)
