"""Whisper, standing in for a player's ears."""

import re
import tempfile

import ctranslate2
import jiwer
import numpy as np
import transformers

from sounds.render import audio
from sounds.render.audio import RATE, Samples

WHISPER_RATE = 16_000
PROMPT = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]
# These sound the same as "Zandar", whose spelling Whisper cannot know.
NAME_SPELLINGS = re.compile(r"\b[xz]and[ae]r\b")


class Recogniser:
    """Turns speech into normalised English text."""

    def __init__(self, model: str, window_seconds: int = 30) -> None:
        """Whisper is trained on a window of 30 s. A shorter one is much quicker, and hears less well."""
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._window = window_seconds * WHISPER_RATE
        try:
            self._processor = transformers.WhisperProcessor.from_pretrained(model)
            with tempfile.TemporaryDirectory() as folder:
                ctranslate2.converters.TransformersConverter(model).convert(folder, force=True)
                self._whisper = ctranslate2.models.Whisper(folder, compute_type="int8", intra_threads=1)
        except OSError as error:
            raise ConnectionError(
                f"Cannot fetch {model} from huggingface.co. Check your connection and free disk space."
            ) from error

    def hear(self, sound: Samples) -> str:
        """The words in a sound, spelt as `spell` does."""
        samples = audio.resample(sound, RATE, WHISPER_RATE)
        features = self._processor.feature_extractor(
            samples, sampling_rate=WHISPER_RATE, max_length=max(self._window, len(samples))
        ).input_features
        batch = ctranslate2.StorageView.from_array(np.ascontiguousarray(features, np.float32))
        (result,) = self._whisper.generate(batch, [PROMPT], beam_size=1, max_length=160)
        return self.spell(self._processor.decode(result.sequences_ids[0]))

    def spell(self, text: str) -> str:
        """Drop what cannot be heard: case, punctuation, and the choice between "40" and "forty"."""
        # Whisper's own normaliser would leave one dot of an ellipsis standing as a word.
        plain = self._processor.tokenizer.normalize(text.replace("...", " "))
        return NAME_SPELLINGS.sub("zandar", plain).strip()


def mistakes(said: str, heard: str) -> int:
    count = jiwer.process_words(said, heard)
    return int(count.substitutions + count.deletions + count.insertions)
