"""Opening a real Pi, with its files in a scratch folder and lgpio's calls in a stand-in.

gpiozero's own lgpio back end runs on top of that.
"""

import errno
import os
import struct
import sys
from pathlib import Path

import pytest
from gpiozero import PinUnknownPi
from gpiozero.pins.local import LocalPiFactory

from hal import pi
from hal.build import Build
from hal.ports import PartError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="stands in for Linux's devices")

ZERO_2_W = b"raspberrypi,model-zero-2-w\0brcm,bcm2837\0"
PI_5 = b"raspberrypi,5-model-b\0brcm,bcm2712\0"

LGPIO = """
import os
os.mkfifo(".lgd-nfy0")

class error(Exception): pass
SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
opened, flags, grounded, busy = [], {}, set(), set()

def gpiochip_open(chip):
    opened.append(chip)
    return 0

def gpio_claim_input(handle, gpio, line_flags=0):
    if gpio in busy:
        raise error("GPIO busy")
    flags.setdefault(gpio, line_flags)

def gpio_claim_output(handle, gpio): raise error("a contact to ground must not be driven")
def gpio_free(handle, gpio): del flags[gpio]
def gpio_get_mode(handle, gpio): return flags[gpio]
def gpio_read(handle, gpio): return int(flags[gpio] == SET_PULL_UP and gpio not in grounded)
"""


@pytest.fixture
def board(tmp_path, monkeypatch, mocker):
    """A folder that is /dev, and also the first place where Python looks for a back end."""
    (tmp_path / "compatible").write_bytes(ZERO_2_W)
    (tmp_path / "shm").mkdir()
    monkeypatch.setattr(pi, "COMPATIBLE", tmp_path / "compatible")
    monkeypatch.setattr(pi, "DEV", tmp_path)
    monkeypatch.delenv("RUNTIME_DIRECTORY", raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(LocalPiFactory, "pins", {})
    for name in ("hal.pi.get_pi_revision", "gpiozero.pins.local.get_pi_revision"):
        mocker.patch(name, return_value=0x902120)

    def chip_info(chip, request, blank):
        assert (request, len(blank)) == (0x8044B401, 68)
        return struct.pack("32s32sI", b"gpiochip", chip.read(), 54)

    mocker.patch("fcntl.ioctl", chip_info)
    yield tmp_path
    for name in ("lgpio", "RPi", "RPi.GPIO", "gpiozero.pins.lgpio", "gpiozero.pins.rpigpio"):
        sys.modules.pop(name, None)


@pytest.fixture
def with_lgpio(board):
    (board / "lgpio.py").write_text(LGPIO)
    return board


@pytest.mark.parametrize(
    ("compatible", "verdict"), [(ZERO_2_W, True), (PI_5, True), (b"pine64,rock64\0rockchip,rk3328\0", False)]
)
def test_a_pi_is_known_by_its_device_tree(board, compatible, verdict):
    (board / "compatible").write_bytes(compatible)

    assert pi.is_pi() is verdict


def test_a_machine_with_no_device_tree_is_no_pi(board):
    (board / "compatible").unlink()

    assert not pi.is_pi()


@pytest.mark.parametrize("label", ["pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1"])
def test_the_header_is_found_by_its_label_and_read(with_lgpio, label):
    (with_lgpio / "gpiochip0").write_text("raspberrypi-exp-gpio")
    (with_lgpio / "gpiochip1").mkdir()  # It cannot be opened.
    (with_lgpio / "gpiochip15").write_text(label)
    controls = pi.parts(Build()).controls
    lgpio = sys.modules["lgpio"]
    assert lgpio.opened == []

    lgpio.grounded.add(6)
    for _ in range(2):
        controls.open()
        assert controls.read() == (False, True, False)
        controls.close()

    assert lgpio.opened == [15]


def test_a_chip_that_udev_gives_us_late_is_retried(with_lgpio, mocker):
    (with_lgpio / "gpiochip0").write_text("pinctrl-bcm2835")
    controls = pi.parts(Build()).controls
    refusal = mocker.patch.object(Path, "open", side_effect=OSError(errno.EACCES, "Permission denied"))
    with pytest.raises(PartError, match=r"Permission denied.*group gpio"):
        controls.open()
    mocker.stop(refusal)

    controls.open()

    assert controls.read() == (False, False, False)
    controls.close()


def test_lgpios_own_errors_are_faults(with_lgpio):
    (with_lgpio / "gpiochip0").write_text("pinctrl-bcm2835")
    controls = pi.parts(Build()).controls
    sys.modules["lgpio"].busy.add(5)

    with pytest.raises(PartError, match=r"pins.game = 5 .*GPIO busy"):
        controls.open()


def test_it_starts_from_a_folder_that_nobody_can_write_to(with_lgpio, monkeypatch):
    monkeypatch.chdir("/proc")

    pi.parts(Build())

    assert Path.cwd() == Path("/proc")
    assert list((with_lgpio / "shm").iterdir()) == []


def test_it_starts_from_a_folder_that_has_been_deleted(with_lgpio, monkeypatch):
    (gone := with_lgpio / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()

    assert pi.parts(Build()).reader is not None


def test_the_pipe_is_made_in_the_services_own_folder_if_there_is_one(board, monkeypatch):
    (board / "lgpio.py").write_text(LGPIO + "made_in = os.getcwd()")
    (runtime := board / "run").mkdir()
    monkeypatch.setenv("RUNTIME_DIRECTORY", os.fspath(runtime))

    pi.parts(Build())

    assert Path(sys.modules["lgpio"].made_in).parent == runtime


@pytest.mark.parametrize(
    ("source", "message"),
    [
        pytest.param("import _missing", r"lgpio cannot be loaded.*\[pi\]", id="not installed"),
        pytest.param("", r"lgpio cannot be loaded.*\[pi\]", id="the empty wheel"),
        pytest.param("open('.lgd-nfy-3')", r"lgpio cannot start.*TMPDIR", id="no pipe"),
    ],
)
def test_a_broken_lgpio_is_named_with_the_remedy(board, source, message):
    (board / "lgpio.py").write_text(source)

    with pytest.raises(PartError, match=message):
        pi.parts(Build())


def test_rpi_gpio_is_refused_on_a_pi_5(board):
    (board / "compatible").write_bytes(PI_5)

    with pytest.raises(PartError, match=r'Pi 5\. Set gpio = "lgpio"'):
        pi.parts(Build(gpio="rpigpio"))


def test_rpi_gpio_is_refused_on_a_kernel_without_its_device(board):
    with pytest.raises(PartError, match=r'/dev/gpiomem.*Set gpio = "lgpio"'):
        pi.parts(Build(gpio="rpigpio"))


def test_rpi_gpio_that_will_not_load_is_named_with_the_remedy(board):
    (board / "gpiomem").touch()
    (board / "RPi.py").write_text("raise RuntimeError('This module can only be run on a Raspberry Pi!')")

    with pytest.raises(PartError, match=r"RPi.GPIO cannot be loaded \(This module.*\[rpigpio\]"):
        pi.parts(Build(gpio="rpigpio"))


def test_rpi_gpio_is_polled_and_its_errors_are_faults(board, mocker):
    (board / "gpiomem").touch()
    sys.modules["RPi"] = mocker.Mock()
    gpio = sys.modules["RPi"].GPIO
    gpio.gpio_function.return_value = gpio.IN
    gpio.input = lambda number: number != 17
    gpio.setup.side_effect = RuntimeError("No access to /dev/mem.  Try running as root!")
    controls = pi.parts(Build(gpio="rpigpio")).controls
    with pytest.raises(PartError, match=r"No access.*group gpio"):
        controls.open()
    gpio.setup.side_effect = None

    controls.open()

    assert controls.read() == (False, False, True)
    gpio.setup.assert_any_call(17, gpio.IN, gpio.PUD_UP)
    gpio.add_event_detect.assert_not_called()
    controls.close()


def test_a_pi_that_gpiozero_cannot_identify_is_refused_at_once(board, mocker):
    mocker.patch("hal.pi.get_pi_revision", side_effect=PinUnknownPi("unable to locate Pi revision"))

    with pytest.raises(PartError, match="device tree"):
        pi.parts(Build())
