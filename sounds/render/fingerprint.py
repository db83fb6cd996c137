"""Ties a score to the very files that earned it."""

import hashlib

from sounds.library import Library


def fingerprint(library: Library) -> str:
    digest = hashlib.sha256()
    for clip in library.clips:
        if clip.text:
            digest.update(clip.text.encode() + library.path(clip).read_bytes())
    return digest.hexdigest()[:12]
