"""`python -m zandar.darken HOME`: puts the ball out. systemd runs it however the service ends."""

import sys
from contextlib import closing
from pathlib import Path

from firmware.home.folder import load_home
from hal import pi
from hal.ports import PartError


def darken(home: Path) -> None:
    build = load_home(home).settings
    with closing(pi.driver(build, build.ball_description)) as ball:
        ball.open()  # Opening a part brings it to rest.


if __name__ == "__main__":
    try:
        darken(Path(sys.argv[1]))
    except PartError as error:
        sys.exit(str(error))
