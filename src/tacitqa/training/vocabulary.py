"""Tokenizers and word vectors for the systems that are not checkpoints. Id 0 is padding."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

from tacitqa import progress
from tacitqa.errors import InputError
from tacitqa.formats.decoding import lines, suffix_of, well_formed
from tacitqa.models.checkpoints import find_checkpoint

PAD, UNKNOWN, END = SPECIAL = ["<pad>", "<unknown>", "<end>"]
DEFAULT_VECTORS = "sentence-transformers/all-MiniLM-L6-v2"
TOKENIZER_FILE = "tokenizer.json"
# Vector files list common words first. Past this many, only the training words are kept.
_COMMON_WORDS = 50_000


def token_ids(tokenizer: Tokenizer, text: str, limit: int = 128) -> list[int]:
    """Never empty, so that a network always has something to read."""
    return tokenizer.encode(well_formed(text), add_special_tokens=False).ids[:limit] or [1]


def learn_words(texts: Iterable[str]) -> Tokenizer:
    tokenizer = _word_tokenizer({})
    trainer = trainers.WordLevelTrainer(
        vocab_size=10**7, special_tokens=SPECIAL, show_progress=False
    )
    tokenizer.train_from_iterator(map(well_formed, texts), trainer)
    return tokenizer


def learn_pieces(texts: Iterable[str], size: int) -> Tokenizer:
    """Word pieces that keep case and spacing, for writing text as well as reading it."""
    tokenizer = Tokenizer(models.BPE(unk_token=UNKNOWN))
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.Metaspace(), pre_tokenizers.Punctuation()]
    )
    tokenizer.decoder = decoders.Metaspace()
    trainer = trainers.BpeTrainer(vocab_size=size, special_tokens=SPECIAL, show_progress=False)
    tokenizer.train_from_iterator(map(well_formed, texts), trainer)
    return tokenizer


def read_vectors(source: str, texts: Iterable[str]) -> tuple[Tokenizer, np.ndarray]:
    """A tokenizer, and a vector for each of its ids, from a GloVe-format file or a checkpoint."""
    path = Path(source).expanduser()
    if path.is_file() or suffix_of(path) in (".txt", ".vec"):
        return _read_glove(path, set(learn_words(texts).get_vocab()))
    from tacitqa.models.pretrained import load_pretrained

    model, tokenizer = load_pretrained(find_checkpoint(source), "AutoModel")
    pieces = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
    pieces.no_padding()
    pieces.no_truncation()
    return pieces, model.get_input_embeddings().weight.detach().numpy()


def _read_glove(path: Path, needed: set[str]) -> tuple[Tokenizer, np.ndarray]:
    vectors: dict[str, np.ndarray] = {}
    width = 0
    for number, line in enumerate(progress.track(lines(path), f"Reading {path.name}"), 1):
        cells = line.replace("\t", " ").strip(" ").split(" ")
        # word2vec and fastText files open with their row and column counts.
        if not line.strip() or (not width and len(cells) == 2 and "".join(cells).isdecimal()):
            continue
        width = width or max(1, len(cells) - 1)
        word = " ".join(cells[:-width]).lower()
        if word in vectors or (word and len(vectors) >= _COMMON_WORDS and word not in needed):
            continue
        try:
            vector = np.array(cells[-width:], dtype=np.float32)
        except ValueError:
            vector = np.array([np.nan])
        if not word or not np.isfinite(vector).all():
            raise InputError(f"{path}, line {number}: expected a word and {width} numbers")
        vectors[word] = vector
    if not needed & vectors.keys():
        raise InputError(f"{path}: has no vector for any word of the training data")
    vectors = dict.fromkeys(SPECIAL, np.zeros(width, np.float32)) | vectors
    tokenizer = _word_tokenizer({word: index for index, word in enumerate(vectors)})
    return tokenizer, np.stack(list(vectors.values()))


def _word_tokenizer(vocabulary: dict[str, int]) -> Tokenizer:
    tokenizer = Tokenizer(models.WordLevel(vocabulary, unk_token=UNKNOWN))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    return tokenizer
