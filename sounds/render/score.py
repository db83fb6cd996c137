"""`python -m sounds.render.score`: how well the clips are understood by a model that did not choose them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import click
import numpy as np
from rich.console import Console
from rich.progress import track

from sounds.library import Library, load
from sounds.render import audio, noise
from sounds.render.audio import Samples
from sounds.render.fingerprint import GROUPS, fingerprint, lines
from sounds.render.recogniser import Recogniser, mistakes
from sounds.render.verdict import verdict

MODEL = "openai/whisper-small"
QUIET_TARGET = 0.01
NOISY_TARGET = 0.04
OPPOSITE = {"yes": "no", "no": "yes"}


class Transcription(NamedTuple):
    """A line, and what the recogniser made of it."""

    kind: str
    said: str
    heard: str


@click.command()
@click.argument("group", type=click.Choice(GROUPS))
@click.option("--noise", "seed", type=click.IntRange(min=0), required=True, help="Seed of the room's noise.")
def main(group: str, seed: int) -> None:
    """Score one group of Zandar's lines in quiet and in noise. Exits 1 if a target is missed."""
    library = load()
    if library.problems:
        raise click.ClickException(library.problems[0])
    click.echo(f"Clips {fingerprint(library, group)}, {MODEL}, noise {seed}")
    recogniser = Recogniser(MODEL)
    in_noise = partial(noise.in_noise, random=np.random.default_rng(seed))
    met = [
        report("Noise", list(_hear(library, group, recogniser, in_noise)), NOISY_TARGET),
        report("Quiet", list(_hear(library, group, recogniser, noise.in_quiet)), QUIET_TARGET),
    ]
    raise SystemExit(0 if all(met) else 1)


def report(title: str, trials: list[Transcription], target: float) -> bool:
    for trial in trials:
        if trial.heard != trial.said:
            click.echo(f'  {trial.kind}: "{trial.said}" was heard as "{trial.heard}"')
    wrong = sum(mistakes(trial.said, trial.heard) for trial in trials)
    words = sum(len(trial.said.split()) for trial in trials)
    answers = [(trial.kind, verdict(trial.heard)) for trial in trials if trial.kind in OPPOSITE]
    opposite = sum(heard == OPPOSITE[kind] for kind, heard in answers)
    neither = sum(heard is None for _, heard in answers)
    click.echo(
        f"{title}: {wrong} errors in {words} words, {wrong / words:.2%} (target {target:.0%}). "
        f"Of {len(answers)} verdicts, {opposite} heard as the opposite and {neither} as neither."
    )
    return wrong / words <= target and not opposite


def _hear(
    library: Library, group: str, recogniser: Recogniser, room: Callable[[Samples], Samples]
) -> Iterable[Transcription]:
    for clip in track(lines(library, group), "Listening", console=Console(stderr=True), transient=True):
        sound = room(audio.decode(library.path(clip).read_bytes()))
        yield Transcription(clip.kind, recogniser.spell(clip.text), recogniser.hear(sound))


if __name__ == "__main__":
    main()
