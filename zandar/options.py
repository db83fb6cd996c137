"""What the commands share."""

from pathlib import Path

import click

from firmware.home.folder import Home, load_home

_MOST_PROBLEMS = 50


class BadInputError(click.ClickException):
    exit_code = 2


home_option = click.option(
    "--home",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder that holds zandar.toml and disks.csv.",
)


def open_home(folder: Path | None) -> Home:
    """Load the home folder, and say what is wrong with it. Nothing in it can stop play."""
    home = load_home(folder)
    for problem in home.problems[:_MOST_PROBLEMS]:
        click.echo(problem, err=True)
    if len(home.problems) > _MOST_PROBLEMS:
        click.echo(f"...and {len(home.problems) - _MOST_PROBLEMS} more problems.", err=True)
    return home
