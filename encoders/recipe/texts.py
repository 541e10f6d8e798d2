"""Untagged texts, on which the teacher's reading is the lesson."""

import html
import random
import re
from pathlib import Path

import nltk

ENGLISH = ["gutenberg", "inaugural", "state_union"]
OTHER_LANGUAGES = "danish dutch finnish french german greek italian portuguese spanish swedish".split()


def folder(name):
    return Path(nltk.data.find(f"corpora/{name}").path)


def excerpts():
    """Runs of words that take no notice of sentences, as the product's passages take none."""
    deal = random.Random(1)
    for path in sorted(path for name in ENGLISH for path in folder(name).glob("*.txt")):
        words, start = path.read_text("latin-1").split(), 0
        while start < len(words):
            yield " ".join(words[start : (start := start + deal.randint(20, 40))])


def framenet():
    """Its sentences were picked to show words in each of their senses."""
    paths = folder("framenet_v17").glob("lu/*.xml")
    found = {text for path in paths for text in re.findall(r"<text>([^<]{30,300})</text>", path.read_text())}
    return [re.sub(r" (?=[.,;:!?)]|'s\b|n't)", "", html.unescape(text)).replace("`", "'").strip() for text in sorted(found)]


def debates():
    """By language and day: the European Parliament's sentences. The languages' lines do not match."""
    return {
        language: {
            path.stem: [re.sub(r" (?=[.,;:!?)])", "", line) for line in path.read_text().splitlines() if 30 < len(line) < 240]
            for path in sorted(folder(f"europarl_raw/{language}").iterdir())
        }
        for language in ["english", *OTHER_LANGUAGES]
    }
