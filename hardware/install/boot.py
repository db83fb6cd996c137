"""Edits to the owner's config.txt, cmdline.txt and fstab, and their reverses. Text in, text out."""

import re

from hal.build import Build
from hal.buses import I2C, I2S, SPI, UART
from hardware.install.target import InstallError

OVERLAY = "overlayroot=tmpfs"

_BEGIN = "# Zandar: begin. `zandar install` rewrites this block."
_END = "# Zandar: end."
_BLOCK = re.compile(rf"(\r?\n)?{re.escape(_BEGIN)}.*?{re.escape(_END)}(\r?\n)?", re.S)
_OFF = "#zandar# "

# Common lines that take over a bus, or whose default pin is one of its lines.
_DEFAULT_PIN = r"(?!.*pin=)"
_RIVALS = {
    I2C.name: f"dtoverlay=gpio-shutdown{_DEFAULT_PIN}",
    SPI.name: "dtoverlay=spi0-0cs",
    UART.name: r"enable_uart=|dtoverlay=((pi3-)?miniuart-bt|uart[01]\b(?!-pi5))",
    I2S.name: rf"dtoverlay=(spi1-|(gpio-ir|pps-gpio|pwm(-2chan)?\b(?!-)){_DEFAULT_PIN}"
    r"|hifiberry|googlevoicehat|iqaudio|justboom|allo-|audioinjector|i2s-dac|rpi-(dac|digi|codec))",
}
_PIN_PARAMETER = re.compile(r"[,:](?:gpio|[\w-]*pin2?|pin_[ab]|\w+_gpio|i2c_gpio_s\w+)=(\d+)")
_SERIAL_CONSOLE = re.compile(r"(console|kgdboc)=(serial0|ttyAMA0|ttyS0)\b")
_BOOT_OPTIONS = re.compile(r"^[^#\s]\S*[ \t]+/boot/firmware[ \t]+\S+[ \t]+(\S+)", re.M)


def block(build: Build) -> list[str]:
    """The lines of config.txt that the build needs."""
    needed = dict.fromkeys(line for part in build.parts.values() for line in part.boot)
    overlays = [line.text for line in needed if line.text.startswith("dtoverlay=")]
    others = [line.text for line in needed if line.text not in overlays]
    # A dtparam goes first to the overlay above it, so the last one has no parameters. An empty name will do.
    overlays.sort(key=lambda text: "," not in text)
    if not overlays or "," in overlays[-1]:
        overlays.append("dtoverlay=")
    pi5 = [line.pi5.text for line in needed if line.pi5]
    return ["[all]", *overlays, *others, *(["[pi5]", *pi5, "[all]"] if pi5 else [])]


def config(text: str, build: Build) -> str:
    """With the build's block last, where it overrides earlier dtparams, and rival lines commented out."""
    end = "\r\n" if "\r\n" in text else "\n"
    theirs = (
        _OFF + line if _is_rival(line.strip(), build) else line for line in config_undone(text).split("\n")
    )
    return "\n".join(theirs) + end + end.join((_BEGIN, *block(build), _END)) + end


def config_undone(text: str) -> str:
    def gap(block: re.Match[str]) -> str:
        joins_two_lines = block.end() < len(text) and text[: block.start()][-1:] not in ("", "\n")
        return block[1] or "" if joins_two_lines else ""

    theirs = _BLOCK.sub(gap, text)
    if _BEGIN in theirs or _END in theirs:
        raise InstallError(
            "config.txt: has only one end of Zandar's block. Delete what is left of the block."
        )
    return re.sub(f"^{_OFF}", "", theirs, flags=re.M)


def uses_uart(build: Build) -> bool:
    return any(part.bus.device == UART.device for part in build.parts.values())


def cmdline(text: str, original: str, build: Build, read_only: bool) -> str:
    """With no serial console if the build uses the UART, and otherwise with that of the original."""
    if uses_uart(build):
        words = [word for word in _words(text) if not _SERIAL_CONSOLE.match(word)]
    else:
        words = _with_console(_words(text), _words(original))
    if read_only and not _has_overlay(words):
        words.insert(0, OVERLAY)  # First, as raspi-config has it, or that could not take it out.
    return _with_words(text, words)


def cmdline_undone(text: str, original: str) -> str:
    before = _words(original)
    words = [word for word in _words(text) if word != OVERLAY or word in before]
    return _with_words(text, _with_console(words, before))


def loads_initramfs(config: str) -> bool:
    return bool(re.search(r"^\s*(auto_initramfs=1|initramfs\s)", config, re.M))


def fstab(text: str, read_only: bool) -> str:
    """With the boot partition read-only, or not. The overlay does not cover it."""
    entry = _BOOT_OPTIONS.search(text)
    if not entry:
        raise InstallError("/etc/fstab: has no line for /boot/firmware. Put that line back.")
    options = entry[1].split(",")
    if read_only == ("ro" in options):
        return text
    options = [*options, "ro"] if read_only else [option for option in options if option != "ro"]
    return text[: entry.start(1)] + (",".join(options) or "defaults") + text[entry.end(1) :]


def _is_rival(line: str, build: Build) -> bool:
    """Whether it takes a bus or pin of the build, or loads a part's overlay a second time."""
    parts = build.parts.values()
    patterns = [_RIVALS[part.bus.name] for part in parts if part.bus.name in _RIVALS]
    own = [own.text.partition(",")[0] for part in parts for own in part.own_boot]
    patterns += [re.escape(name) for name in own if name.startswith("dtoverlay=")]
    pins = set(map(int, _PIN_PARAMETER.findall(line))) if line.startswith("dtoverlay=") else set()
    return any(re.match(pattern, line) for pattern in patterns) or any(
        claim.gpio in pins for claim in build.claims()
    )


def _with_console(words: list[str], before: list[str]) -> list[str]:
    """Each serial console goes back in its old place, since the last one named is the main one."""
    words = list(words)
    shift = _has_overlay(words) and not _has_overlay(before)
    for place, word in enumerate(before, shift):
        if _SERIAL_CONSOLE.match(word) and word not in words:
            words.insert(place, word)
    return words


def _has_overlay(words: list[str]) -> bool:
    return any(word.startswith(OVERLAY) for word in words)


def _first_line(text: str) -> str:
    """The firmware reads no further."""
    return text.partition("\n")[0].rstrip()


def _words(text: str) -> list[str]:
    return _first_line(text).split(" ")


def _with_words(text: str, words: list[str]) -> str:
    return " ".join(words) + text.removeprefix(_first_line(text))
