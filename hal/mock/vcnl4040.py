"""A VCNL4040, register by register. It measures the room only when asked, but as if it had all along."""

import math

from hal.mock.misuse import MisuseError
from hal.mock.room import Room
from hal.ports import DARK

ADDRESS = 0x60

_ALS_CONF, _PS_CONF12, _PS_CONF3, _PS_CANC = 0x0, 0x3, 0x4, 0x5
_PS_DATA, _ALS_DATA, _WHITE_DATA, _ID = 0x8, 0x9, 0xA, 0xC
_POWER_ON = (0x0001, 0, 0, 0x0001, 0, 0, 0, 0, 0, 0, 0, 0)
_WRITABLE = (0x00CF, 0xFFFF, 0xFFFF, 0x0BFF, 0xC77D, 0xFFFF, 0xFFFF, 0xFFFF)
# Interrupts, and measuring on demand.
_NOT_SIMULATED = {_ALS_CONF: 0x0002, _PS_CONF12: 0x0300, _PS_CONF3: 0x400C}

_T = 125e-6
_PULSE_LENGTHS = (1, 1.5, 2, 2.5, 3, 3.5, 4, 8)
_MILLIAMPS = (50, 75, 100, 120, 140, 160, 180, 200)
_START_UP = 0.0025
_LIGHT_STEP = 0.015


class Vcnl4040Chip:
    """The registers, and the timing of their measurements."""

    def __init__(self, room: Room) -> None:
        self.identity = 0x0186
        self._room = room
        self.slowness = room.rng.uniform(0.8, 1.2)
        """Its periods against the datasheet's. A change counts from the next time that it is configured."""
        self.signal_gain = 8.0
        self.noise_gain = math.sqrt(8)
        self.period_gain = 1.0
        """What eight pulses do to reflections, noise and the period, against one. None of it is proved."""
        self.blinded: int | None = None
        """What it reports in place of proximity, as in strong sun."""
        self._gathered_until = 0.0
        self._reset(answers_at=room.now)

    @property
    def awake(self) -> bool:
        return not self._registers[_PS_CONF12] & self._registers[_ALS_CONF] & 1

    def plug(self, plugged: bool) -> None:
        if not plugged:
            self._reset(answers_at=math.inf)
        elif self._answers_at == math.inf:
            self._reset(answers_at=self._room.now + _START_UP)

    def brown_out(self) -> None:
        self._reset(answers_at=max(self._answers_at, self._room.now + _START_UP))

    def read_unpowered(self) -> None:
        """Fed only through the bus's pull-ups, it can talk, but its emitter's first pulse resets it."""
        if self._room.now >= self._proximity_due:
            self._reset(answers_at=self._room.now)

    def answers(self, address: int) -> bool:
        return address == ADDRESS and self._room.now >= self._answers_at

    def transfer(self, written: bytes, wanted: int) -> bytes:
        room = self._room
        now = room.now
        if now >= self._proximity_due:
            self._measure_proximity(now)
        if now >= self._light_due:
            self._measure_light(now)
        # Light is gathered at every transfer, for the room forgets how its lamps and the ball were.
        if self._light_due != math.inf:
            if room.hands or room.ball != DARK:
                self._integrate(now)
            else:
                self._lux_seconds += (now - self._gathered_until) * room.lux
                self._gathered_until = now

        if wanted == 2 and len(written) == 1 and written[0] < len(_POWER_ON):
            return self._registers[written[0]].to_bytes(2, "little")
        if wanted == 2 and written == bytes([_ID]):
            return self.identity.to_bytes(2, "little")
        if wanted == 0 and len(written) == 3 and written[0] < len(_WRITABLE):
            self._write(written[0], int.from_bytes(written[1:], "little"), now)
        elif wanted or written:
            raise MisuseError(
                f"The VCNL4040 reads words from registers 00 to 0c and writes them to 00 to 07, "
                f"but was sent [{written.hex(' ')}] and asked for {wanted} bytes."
            )
        return b""

    @property
    def _multi_pulse(self) -> float:
        """The power to which each gain applies: 0 for one pulse, and a third more for each doubling."""
        return (self._registers[_PS_CONF3] >> 5 & 3) / 3

    def _reset(self, answers_at: float) -> None:
        self._answers_at = answers_at
        self._registers = list(_POWER_ON)
        self._proximity_due = self._light_due = math.inf
        self._proximity_period = self._light_period = self._gathered_until = self._lux_seconds = 0.0

    def _write(self, register: int, word: int, now: float) -> None:
        if reserved := word & ~_WRITABLE[register]:
            raise MisuseError(f"Bits {reserved:04x} of the VCNL4040's register {register:02x} are reserved.")
        if unknown := word & _NOT_SIMULATED.get(register, 0):
            raise MisuseError(
                f"Bits {unknown:04x} of the VCNL4040's register {register:02x} are not simulated."
            )
        self._registers[register] = word
        if register == _PS_CONF12:
            period = _T * _PULSE_LENGTHS[word >> 1 & 7] * (40 << (word >> 6 & 3))
            self._proximity_period = self.slowness * period * self.period_gain**self._multi_pulse
            self._proximity_due = math.inf if word & 1 else now + self._proximity_period
        elif register == _ALS_CONF:
            self._light_period = self.slowness * 0.08 * (1 << (word >> 6))
            self._light_due = math.inf if word & 1 else now + self._light_period
            self._gathered_until, self._lux_seconds = now, 0.0

    def _measure_proximity(self, now: float) -> None:
        registers, period = self._registers, self._proximity_period
        latest = now - (now - self._proximity_due) % period
        self._proximity_due = latest + period

        settings = registers[_PS_CONF12]
        strength = _PULSE_LENGTHS[settings >> 1 & 7] / 4 * _MILLIAMPS[registers[_PS_CONF3] >> 8 & 7] / 200
        signal, noise = self.signal_gain**self._multi_pulse, self.noise_gain**self._multi_pulse
        counts = round(strength * self._room.proximity(latest, period, signal, noise)) - registers[_PS_CANC]
        if self.blinded is not None:
            counts = self.blinded
        registers[_PS_DATA] = min(max(counts, 0), 0xFFFF if settings & 0x0800 else 0x0FFF)

    def _measure_light(self, now: float) -> None:
        period = self._light_period
        if unseen := (now - self._light_due) // period:
            self._light_due += unseen * period
            self._gathered_until, self._lux_seconds = self._light_due - period, 0.0
        self._integrate(self._light_due)
        # A count is 0.1 lux for 80 ms, at whatever pace this chip's clock runs.
        counts = min(round(self._lux_seconds / (0.1 * 0.08 * self.slowness)), 0xFFFF)
        self._registers[_ALS_DATA] = counts
        if not self._registers[_PS_CONF3] & 0x8000:
            self._registers[_WHITE_DATA] = counts
        self._light_due += period
        self._lux_seconds = 0.0

    def _integrate(self, until: float) -> None:
        t = self._gathered_until
        while until - t > _LIGHT_STEP:
            self._lux_seconds += _LIGHT_STEP * self._room.light(t + _LIGHT_STEP / 2)
            t += _LIGHT_STEP
        self._lux_seconds += (until - t) * self._room.light((t + until) / 2)
        self._gathered_until = until
