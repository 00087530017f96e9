"""The translating model, of the Marian or the T5 family. Nothing else in Limner imports PyTorch."""

import os
import re
import warnings
from collections.abc import Iterator
from importlib.util import find_spec

from .. import folders, words
from ..captions import english, quotes
from ..errors import InputError, UnavailableError
from ..progress import Progress, silent
from . import german
from .versions import GAP, SOURCE, Choice

_FAMILIES = ("marian", "t5", "mt5", "umt5")
_MOST_PIECES = 120  # models learn from single sentences, and leave out parts of anything much longer
_PER_BATCH = 8
_REMEDY = "Name another with: limner translate --model NAME_OR_FOLDER (such as google-t5/t5-small)"
_WITH_GAP = re.compile(rf"[\w{GAP}]*{GAP}[\w{GAP}]*")

_last: dict[Choice, "Machine"] = {}


def is_installed() -> bool:
    return all(map(find_spec, ("sentencepiece", "torch", "transformers")))


def loaded(chosen: Choice, progress: Progress = silent) -> "Machine":
    """Give a model, which is fetched on first use and stays in memory until another is wanted."""
    if not (machine := _last.get(chosen)):
        progress(f"Loading {chosen.model}", 0, None)
        _last.clear()
        machine = _last[chosen] = _fetched(chosen)
    return machine


def _fetched(chosen: Choice) -> "Machine":
    if not is_installed():
        raise UnavailableError(
            "Machine translation needs an extra that is not installed. In Limner's folder, run: make translation "
            '(or: pip install ".[translation]")'
        )
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")  # or the hub is asked to convert a model
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # spinning threads crawl on a busy computer
    for is_local in (True, False):  # the hub is asked only for what this computer lacks
        try:
            with warnings.catch_warnings(action="ignore"):
                return Machine(chosen, is_local=is_local)
        except InputError:
            raise
        except Exception as error:  # those of a missing, a damaged and an unreachable model have no common base
            failure, cause = error, str(error).partition("\n")[0][:200]
    raise UnavailableError(
        f"The model {chosen.model} could not be fetched or read ({cause}). Check its name and the connection. {_REMEDY}"
    ) from failure


class Machine:
    def __init__(self, chosen: Choice, *, is_local: bool) -> None:
        """Read a model without running any code of its own. Safetensors go first, and a pickle gives only weights."""
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        how = {"cache_dir": folders.models() / "translation", "local_files_only": is_local, "trust_remote_code": False}
        config = transformers.AutoConfig.from_pretrained(chosen.model, **how)
        if config.model_type not in _FAMILIES:
            raise InputError(f"{chosen.model} is a {config.model_type} model, and not Marian or T5. {_REMEDY}")
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(chosen.model, **how)
        if 2 * len(self._tokenizer) < config.vocab_size:  # without its files, T5 is given an empty one
            raise FileNotFoundError("it has no tokenizer")
        self._language = chosen.language
        tasks = getattr(config, "task_specific_params", None) or {}
        self._prefix = chosen.prefix or tasks.get(f"translation_{SOURCE}_to_{chosen.language}", {}).get("prefix", "")
        target = getattr(self._tokenizer, "target_lang", None) or chosen.language
        if not self._prefix and (config.model_type != "marian" or (len(target) == 2 and target != chosen.language)):
            raise InputError(
                f'{chosen.model} does not say that it translates English into "{chosen.language}". If it does, give '
                f"the words that it wants before a sentence, with --prefix. {_REMEDY}"
            )
        self._model = transformers.AutoModelForSeq2SeqLM.from_pretrained(chosen.model, weights_only=True, **how)

    def translate(self, *texts: str) -> list[str]:
        """Translate each text sentence by sentence."""
        parts = [
            [part for start, end in quotes.split(text, english.CUES) for part in self._short(text[start:end])]
            for text in texts
        ]
        waiting, done = (
            sorted({part for own in parts for part in own}, key=lambda part: (len(part), part)),
            dict[str, str](),
        )
        for start in range(0, len(waiting), _PER_BATCH):
            batch = waiting[start : start + _PER_BATCH]
            done.update(zip(batch, self._run(batch), strict=True))
        return [words.tidy(" ".join(done[part] for part in own)) for own in parts]

    def _short(self, text: str) -> Iterator[str]:
        """Halve a sentence until the model can take it: at a semicolon or a comma near its middle, or between words."""
        if len(self._tokenizer.tokenize(text)) <= _MOST_PIECES:
            yield text.strip()
            return
        quarter, middle = len(text) // 4, len(text) // 2
        found = (
            [each.end() for each in re.compile(mark).finditer(text, quarter, 3 * quarter)]
            for mark in ("[;:] ", ", ", " ")
        )
        cut = min(next(filter(None, found), [middle]), key=lambda place: abs(place - middle))
        yield from self._short(text[:cut])
        yield from self._short(text[cut:])

    def _run(self, sentences: list[str]) -> Iterator[str]:
        tokenizer = self._tokenizer
        asked = tokenizer(
            [f"{self._prefix.strip()} {each}".strip() for each in sentences], padding=True, return_tensors="pt"
        )
        room = 2 * asked.input_ids.shape[1] + 20
        answers = self._model.generate(**asked, do_sample=False, max_new_tokens=room, forced_eos_token_id=None)
        for sentence, (_, *pieces) in zip(sentences, answers.tolist(), strict=True):
            whole = pieces[: pieces.index(tokenizer.eos_token_id)] if tokenizer.eos_token_id in pieces else []
            text = tokenizer.decode(whole).replace(tokenizer.unk_token, GAP).strip()
            text = mended(text, sentence) or f"{GAP} {sentence}"
            yield german.with_umlauts(text) if self._language == "de" else text


def mended(translated: str, sentence: str) -> str:
    """Give a word back the letters that the model lacks, if only one word of the English sentence fits."""

    def whole(broken: re.Match[str]) -> str:
        pattern = r"[^\x00-\x7f]+".join(map(re.escape, re.split(f"{GAP}+", broken[0])))
        fitting = {word for word in re.findall(r"\w+", sentence) if re.fullmatch(pattern, word)}
        return fitting.pop() if len(fitting) == 1 else broken[0]

    return _WITH_GAP.sub(whole, translated)
