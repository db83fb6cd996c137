"""The home folder: all that `zandar check` lists."""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from firmware.checks import remedies
from firmware.checks.context import CheckContext, Outcome, Turns
from firmware.home.misnamed_files import misnamed_files
from firmware.home.text import InputError
from sounds.decoding import Decoder
from sounds.library import Clip
from tabletop.user_text import printable

_LONGEST_LOOK = 60.0  # The unit is silent meanwhile, and must not be taken for dead.
_UNFINISHED = "There was no time to try every clip. Run `zandar check` on a computer."


def settings(context: CheckContext) -> Turns[Outcome]:
    """Each clip is a job of its own, so that neither the report nor a shutdown waits for all of them."""
    folder, problems = context.home.folder, list(context.home.problems)

    def look_for_misnamed_files() -> None:
        with suppress(InputError):  # A folder that cannot be read is on the list already.
            problems.extend(misnamed_files(folder) if folder else ())

    def decode(clip: Clip) -> None:
        problems.extend(decoder.problems(clip))

    jobs: list[Callable[[], None]] = [partial(decode, clip) for clip in context.home.library.custom]
    until = context.now + _LONGEST_LOOK
    with closing(Decoder()) as decoder:
        for job in (look_for_misnamed_files, *jobs):
            if context.now >= until or not (yield from context.run_job(job, until - context.now)):
                return _failure([*problems, _UNFINISHED]) if problems else Outcome("skipped", _UNFINISHED)
            yield False
    if problems:
        return _failure(problems)
    return Outcome("ok", "No problems." if folder else "No home folder, so he uses the defaults.")


def _failure(problems: list[str]) -> Outcome:
    return Outcome("failed", "\n".join(map(printable, problems)), remedies.SETTINGS)
