"""Keeps a command from fighting the running service for the devices."""

import subprocess

import click

_HOLDS_THE_DEVICES = ("active", "activating", "reloading", "deactivating")


def is_running() -> bool:
    try:
        answer = subprocess.run(
            ["systemctl", "is-active", "zandar.service"], capture_output=True, text=True, timeout=10
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return answer.stdout.strip() in _HOLDS_THE_DEVICES


def require_stopped() -> None:
    if is_running():
        raise click.ClickException(
            "Zandar is running as a service, and holds the devices. Stop it with "
            "`sudo systemctl stop zandar`, and start it again afterwards with `sudo systemctl start zandar`."
        )
