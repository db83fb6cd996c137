"""`zandar play`: the firmware in the mock room, with a person at a window or a terminal."""
