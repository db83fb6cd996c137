import pytest
from click.testing import CliRunner

from zandar.cli import main


@pytest.fixture
def cli():
    """Run the command in this process. An exception that would be a traceback fails the test."""
    return lambda *args, stdin=None: CliRunner().invoke(main, map(str, args), stdin, catch_exceptions=False)
