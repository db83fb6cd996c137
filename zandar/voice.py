"""`zandar voice`: render a script into clips."""

from pathlib import Path

import click

from sounds.render import script
from sounds.render.store import Store

MISSING_EXTRA = 'Rendering needs the extra "voice". In your clone of Zandar, run: pip install ".[voice]"'


class BadInput(click.ClickException):
    exit_code = 2


@click.command("voice")
@click.argument("path", metavar="[SCRIPT]", type=click.Path(path_type=Path), default=script.BUILT_IN)
def command(path: Path) -> None:
    """Render a script into clips.

    SCRIPT is Zandar's own unless you name another. The clips go beside it, and only those that are new,
    changed or missing are rendered.
    """
    try:
        entries = script.read(path)
        store = Store(path.parent)
        stale = [entry for entry in entries if store.clip(entry) is None]
        _render(stale, store)
        store.publish(entries)
    except script.ScriptError as error:
        raise BadInput(str(error)) from error
    except ImportError as error:
        raise click.ClickException(MISSING_EXTRA) from error
    except ConnectionError as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        remedy = "Keep the script in a folder that you can write to."
        raise click.ClickException(f"{error.filename or path.parent}: {error.strerror}. {remedy}") from error
    click.echo(f"Rendered {len(stale)} of {len(entries)} clips in {store.folder / 'clips'}.")


def _render(entries: list[script.Entry], store: Store) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from sounds.render import studio

    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, disable=not entries) as progress:
        for entry in progress.track(entries, description="Rendering"):
            if warning := studio.render(entry, store):
                console.print(warning)
