"""The two language models: fetched once, checked, and kept in the models folder."""

import asyncio
import hashlib
import os
from pathlib import Path

from .. import folders
from ..errors import UnavailableError
from ..progress import Progress, silent

GRAMMAR_SETTING, MEANING_SETTING = "LIMNER_SPACY_MODEL", "LIMNER_EMBEDDING_MODEL"

GRAMMAR = "en_core_web_sm-3.8.0"
_GRAMMAR_PACKAGE = "spacy-model-en_core_web_sm ==3.8.0 pyhd8ed1ab_0"
_GRAMMAR_CHECKSUM = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_MEANING = "Xenova/all-MiniLM-L6-v2"
_MEANING_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
MEANING_FILES = {
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}


def chosen() -> tuple[str, str]:
    """Name the models in use, without fetching them."""
    return os.environ.get(GRAMMAR_SETTING) or GRAMMAR, os.environ.get(MEANING_SETTING) or _MEANING


def grammar(progress: Progress = silent) -> str:
    """Give the folder, or the installed name, of the spaCy pipeline."""
    if os.environ.get(GRAMMAR_SETTING):
        return os.environ[GRAMMAR_SETTING]
    folder = folders.models() / GRAMMAR
    if not folder.exists():
        progress(f"Downloading {GRAMMAR} (13 MB)", 0, None)
        with folders.replacing(folder) as draft:
            asyncio.run(_fetch_grammar(draft))
    return str(folder)


async def _fetch_grammar(folder: Path) -> None:
    """spaCy's makers publish no model for pip, so it comes from conda-forge."""
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    channel = os.environ.get("LIMNER_CONDA_CHANNEL") or "conda-forge"
    package = folder.with_name("package")
    try:
        found = await Gateway(folder.with_name("index")).query(
            [channel], ["noarch"], [_GRAMMAR_PACKAGE], recursive=False
        )
        await download_and_extract(Client(), found[0][0].url, package, bytes.fromhex(_GRAMMAR_CHECKSUM))
    except Exception as error:  # rattler's errors have no common base
        raise UnavailableError(
            f"The language model {GRAMMAR} is not on this computer and could not be fetched from {channel} "
            f"({str(error).splitlines()[0]}). Check the connection, or set {GRAMMAR_SETTING} to a folder that has it."
        ) from error
    (package / "site-packages" / "en_core_web_sm" / GRAMMAR).rename(folder)


def meaning(progress: Progress = silent) -> Path:
    """Give the folder of the sentence-embedding model."""
    if setting := os.environ.get(MEANING_SETTING):
        if missing := [name for name in MEANING_FILES if not (Path(setting) / name).is_file()]:
            raise UnavailableError(f"{MEANING_SETTING} names {setting}, which lacks {missing[0]}. Correct or unset it.")
        return Path(setting)
    folder = folders.models() / _MEANING.partition("/")[2]
    hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    remedy = f"set {MEANING_SETTING} to a folder with a copy of the model {_MEANING}"
    for name, checksum in MEANING_FILES.items():
        if not (folder / name).exists():
            with folders.replacing(folder / name) as draft:
                _download(f"{hub}/{_MEANING}/resolve/{_MEANING_REVISION}/{name}", draft, progress, remedy)
                if hashlib.sha256(draft.read_bytes()).hexdigest() != checksum:
                    raise UnavailableError(
                        f"What {hub} sent as {name} is not the expected file. Try again, or {remedy}."
                    )
    return folder


def _download(url: str, path: Path, progress: Progress, remedy: str) -> None:
    from ..web import download

    try:
        download(url, path, progress)
    except UnavailableError as error:
        raise UnavailableError(f"{error} Check the connection, or {remedy}.") from error


def is_fetched() -> bool:
    """Tell whether both models can be used without the network."""
    meaning_folder = folders.models() / _MEANING.partition("/")[2]
    has_meaning = os.environ.get(MEANING_SETTING) or all((meaning_folder / name).exists() for name in MEANING_FILES)
    return bool(has_meaning and (os.environ.get(GRAMMAR_SETTING) or (folders.models() / GRAMMAR).exists()))
