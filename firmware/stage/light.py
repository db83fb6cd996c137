"""The ball."""

from collections import deque
from collections.abc import Iterable
from math import inf

from firmware.cues import Blink, Glow, Shine
from firmware.events import Emit
from firmware.reports import Lit, Watcher
from firmware.stage.shows import GLOW, SHOWS, SPEAKER_FAULT, SPEAKER_FAULT_EVERY, Flash
from firmware.supervisor import Supervisor
from hal.ports import DARK, Ball, Colour

# Faster flashing can bring on seizures. The margin covers a turn of the loop that runs late.
_MOST_RISES = 3
_WITHIN = 1.05
_GAMMA = 2.2


class Light:
    """Plays shows on the ball. Light only fades, except through `_rise`, the one check on flashing."""

    def __init__(self, ball: Ball, brightness: int, emit: Emit, watcher: Watcher) -> None:
        self.supervisor = Supervisor("ball", ball, emit)
        self._scale = brightness / 100
        self._watcher = watcher
        self._rises = deque([-inf] * _MOST_RISES, maxlen=_MOST_RISES)
        self._shown = DARK
        self.lit = False
        self.glare = 0.0
        """What the ball gives off, from 0 to 1."""
        self.hush()

    @property
    def idle(self) -> bool:
        """`step` has nothing to do until the next cue or `poll`."""
        return not (self.lit or self._coming or self._glow_wanted or self._next_blink < inf)

    def hush(self) -> None:
        self._coming: list[Flash] = []
        self._fading: list[Flash] = []
        self._glow_wanted = self._glowing = self._boot_flash_pending = False
        self._glow = GLOW
        self._next_blink = inf

    def hold(self, colour: Colour) -> None:
        """Show this colour alone, as soon as a rise is allowed, until the next hush."""
        self.hush()
        self._glow, self._glow_wanted = colour, True

    def shine(self, now: float, show: Iterable[Flash]) -> None:
        self._coming = sorted([*self._coming, *(flash._replace(start=now + flash.start) for flash in show)])

    def perform(self, now: float, cue: Shine | Glow | Blink) -> None:
        match cue:
            case Shine("alive"):  # It waits for the ball, whose bus may appear late in a boot.
                self._boot_flash_pending = True
            case Shine(show):
                self.shine(now, SHOWS[show])
            case Glow(on):
                self._glow_wanted = on
                self._glowing = self._glowing and on
            case Blink():
                self._next_blink = now

    def step(self, now: float) -> None:
        if now >= self._next_blink:
            self.shine(now, SPEAKER_FAULT)
            self._next_blink = now + SPEAKER_FAULT_EVERY
        while self._coming and self._coming[0].start <= now:
            flash = self._coming.pop(0)
            if self._rise(now):
                self._fading.append(flash._replace(start=now))
        if self._glow_wanted and not self._glowing:
            self._glowing = self._rise(now)
        if self.lit:
            self._show(now)

    def poll(self, now: float) -> None:
        if not self.supervisor.steady:
            self._show(now)
        if self._boot_flash_pending and self.supervisor.is_open:
            self._boot_flash_pending = False
            self.shine(now, SHOWS["alive"])

    def _rise(self, now: float) -> bool:
        """Ask to brighten. All that begins in one turn is a single rise."""
        if self._rises[-1] != now:
            if not (self._scale and self.supervisor.is_open and now - self._rises[0] > _WITHIN):
                return False
            self._rises.append(now)
            self.lit = True
            self._watcher(now, Lit(True))
        return True

    def _show(self, now: float) -> None:
        self._fading = [flash for flash in self._fading if now < flash.start + flash.fade]
        colour = self._mix(now)
        if colour != self._shown or not self.supervisor.steady:
            self.supervisor.use(now, lambda ball: ball.show(colour))
            self._shown = colour
        if not self.supervisor.is_open:
            # A failed ball is blanked. To go on with a flash once it is back would be one more rise.
            self._fading, self._glowing, self._shown = [], False, DARK
        self.glare = sum(self._shown) / 3
        if self.lit and self._shown == DARK:
            self.lit = False
            self._watcher(now, Lit(False))

    def _mix(self, now: float) -> Colour:
        red, green, blue = self._glow if self._glowing else DARK
        for start, (r, g, b), fade in self._fading:
            left = 1 - (now - start) / fade
            red, green, blue = max(red, r * left), max(green, g * left), max(blue, b * left)
        return self._scale * red**_GAMMA, self._scale * green**_GAMMA, self._scale * blue**_GAMMA
