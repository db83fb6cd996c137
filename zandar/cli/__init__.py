"""The entry point."""

from importlib import import_module

import click

_COMMANDS = (
    "check",
    "doctor",
    "enroll",
    "image",
    "install",
    "kit",
    "play",
    "record",
    "replay",
    "run",
    "simulate",
    "voice",
)


class _LazyGroup(click.Group):
    """Imports only the command that is called, so that `zandar run` starts without the others."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"zandar.cli.{cmd_name}").command if cmd_name in _COMMANDS else None


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="zandar")
def main() -> None:
    """Zandar, the talking wizard. With no hardware, start with `zandar play`."""
