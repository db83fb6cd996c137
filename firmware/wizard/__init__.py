"""The rules of the toy: events in, cues out, with no I/O and no clock."""
