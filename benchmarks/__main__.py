"""Runs the benchmarks, and prints each one's figures as a Markdown table."""

from importlib import import_module

import click

_BENCHMARKS = (
    "speed",
    "gaps",
    "gestures",
    "waves",
    "false_waves",
    "covers",
    "other_sensors",
    "disks",
    "latency",
    "faults",
    "fuzz",
    "soak",
    "games",
    "rc522",
    "balls",
    "sound_cards",
    "web",
    "camera",
)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(_BENCHMARKS))
def main(names: tuple[str, ...]) -> None:
    """Run the benchmarks that are named, or all. The exit status is 1 if a target is missed."""
    missed = False
    for name in names or _BENCHMARKS:
        figures = import_module(f"benchmarks.{name}").measure()
        click.echo(f"\n| {name} | Measured | Target |\n|---|---|---|")
        for what, measured, target, met in figures:
            click.echo(f"| {what} | {measured} | {target}{' **missed**' if met is False else ''} |")
            missed = missed or met is False
    raise SystemExit(missed)


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
