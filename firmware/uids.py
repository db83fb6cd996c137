"""Which UIDs no sticker gives. Enrolment does not learn them, and the disk list reports them."""

# First bytes, from ISO/IEC 14443-3. A UID of 7 bytes begins with its maker's code.
_RANDOM, _CASCADE_TAG, _NXP = 0x08, 0x88, 0x04


def why_never_read(uid: bytes) -> str | None:
    if len(uid) == 4 and uid[0] == _RANDOM:
        return "is a random one, which a phone or card changes at every reading. Use a sticker."
    if len(uid) == 7 and uid[-1] == _NXP and uid[0] >= 0x80:  # Stickers' makers have lower codes.
        return f"is backwards, as some readers show it. Write {uid[::-1].hex(':').upper()}."
    if len(uid) in (4, 7) and uid[0] == _CASCADE_TAG:
        return "is cut short: 88 is the cascade tag, which says that more follows. Enrol the disk again."
    return None
