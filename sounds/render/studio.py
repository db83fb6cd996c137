"""Renders one entry of a script into the store."""

from sounds.render import audio, audition, effects, speech
from sounds.render.script import Entry, Line
from sounds.render.store import Store


def render(entry: Entry, store: Store) -> str | None:
    """Returns a warning if no take of a new line was heard word for word."""
    if not isinstance(entry.source, Line):
        sound = effects.synthesise(entry.source)
        # At the quality that suits speech, noise comes back with peaks a fifth higher.
        store.add(entry, audio.encode(sound, quality=0.9), len(sound) / audio.RATE)
        return None

    line, seed, warning = entry.source, store.seed(entry), None
    if seed is None:
        take = audition.choose(line)
        store.keep_seed(entry, take.seed)
        ogg = take.ogg
        if take.mistakes:
            warning = f'The best take of "{line.text}" was heard as "{take.misheard}". Try other words.'
    else:
        ogg = audio.encode(speech.speak(line, seed))
    sound = audio.decode(ogg)
    store.add(entry, ogg, len(sound) / audio.RATE, line.text, audio.envelope(sound))
    return warning
