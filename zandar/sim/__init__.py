"""The unit in virtual time: scenarios, transcripts, traces and simulated people."""
