"""Passages whose words are tagged with WordNet senses: SemCor's sentences and WordNet's examples."""

import re
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import nltk
from nltk.corpus import wordnet

CLOSING = re.compile(r"^([.,;:!?)%]+|''|'\w{0,2}|n't)$")


@dataclass
class Use:
    start: int
    end: int
    lemma: str
    sense: str


@dataclass
class Passage:
    source: str
    text: str
    uses: list[Use]


def semcor():
    senses = {lemma.key(): synset.name() for synset in wordnet.all_synsets() for lemma in synset.lemmas()}
    for path in sorted(Path(nltk.data.find("corpora/semcor").path).glob("*/tagfiles/*.xml")):
        for sentence in ElementTree.parse(path).iter("s"):
            text, uses = "", []
            for word in sentence:
                written = (word.text or "").replace("_", " ")
                if text and not CLOSING.match(written) and not text.endswith(("(", "``")):
                    text += " "
                sense = senses.get(f"{word.get('lemma')}%{word.get('lexsn')}")
                # Names are tagged only as "person", "group" or "location".
                if sense and not word.get("pn"):
                    uses.append(Use(len(text), len(text) + len(written), word.get("lemma"), sense))
                text += written
            if uses:
                yield Passage(path.name, text.replace("``", ' "').replace("''", '" '), uses)


def examples():
    for synset in wordnet.all_synsets():
        lemmas = [name.lower() for name in synset.lemma_names() if name.isalpha()]
        for text in synset.examples():
            for word in re.finditer(r"[A-Za-z]+", text):
                form = word[0].lower()
                forms = (form, *wordnet._morphy(form, synset.pos().replace("s", "a")))
                lemma = next((form for form in forms if form in lemmas), None)
                if lemma:
                    yield Passage(synset.name(), text, [Use(*word.span(), lemma, synset.name())])
                    break


def gloss(sense):
    synset = wordnet.synset(sense)
    names = ", ".join(name.replace("_", " ") for name in synset.lemma_names()[:3])
    return f"{names}: {synset.definition().split(';')[0]}"
