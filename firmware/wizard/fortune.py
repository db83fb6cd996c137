"""FORTUNE: one winner's five disks."""

from firmware.cues import Say
from firmware.wizard.disk_choice import DiskChoice
from firmware.wizard.repertoire import Repertoire, in_one_voice
from sounds.library import Clip

FORTUNES = 5
_MOST_HINTS = 2


class Reading:
    def __init__(self, repertoire: Repertoire, reveal: bool) -> None:
        self._repertoire = repertoire
        self._reveal = reveal
        self._told = 0
        self._heard: list[Clip] = []
        self._read: set[int] = set()
        self._tagless = False
        self.hints = 0
        self.choice = DiskChoice(self._read)

    @property
    def over(self) -> bool:
        return self._told == FORTUNES

    @property
    def wants_hint(self) -> bool:
        """Whether to follow what was just told with the notice `closer`."""
        return self._tagless and self.hints < _MOST_HINTS

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of clip that `tell` may draw on."""
        if (disk := self.choice.disk) is None:
            return ("fortune",)
        if disk in self._read:
            return ("notice/already_read",)
        return (f"fortune/{disk:02}", "fortune", *([f"subject/{disk:02}"] if self._reveal else []))

    def tell(self) -> Say:
        """What he says to the two waves just made."""
        disk = self.choice.disk
        self._tagless = disk is None and not self.choice.unknown_tag_came
        self.choice.start_afresh()
        if disk in self._read:
            return Say("notice", self._repertoire.draw("notice/already_read"))

        suited: tuple[Clip, ...] = ()
        subject: tuple[Clip, ...] = ()
        if disk is not None:
            self._read.add(disk)
            if self._repertoire.is_custom(f"fortune/{disk:02}") or not self._repertoire.is_custom("fortune"):
                suited = self._repertoire.draw(f"fortune/{disk:02}")
            if self._reveal:
                subject = self._repertoire.draw(f"subject/{disk:02}")
        fortune = suited or self._repertoire.draw("fortune", avoid=self._heard)
        if subject and subject[0].custom and not any(clip.custom for clip in fortune):
            subject = self._repertoire.built_in(subject[0].kind)  # A player who cannot read still needs it.
        self._heard += fortune
        self._told += 1
        return Say("fortune", in_one_voice(fortune + subject), disk)
