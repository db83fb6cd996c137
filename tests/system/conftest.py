import pytest
from click.testing import CliRunner

from zandar.cli import main


@pytest.fixture
def run_command():
    """Run the command in this process. An exception that would be a traceback fails the test."""
    return lambda *args: CliRunner().invoke(main, map(str, args), catch_exceptions=False)
