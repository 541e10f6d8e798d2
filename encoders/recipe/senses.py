"""Passages whose words are tagged with WordNet senses: SemCor, and WordNet's examples and definitions."""

import re
from pathlib import Path
from xml.etree import ElementTree

import nltk
from nltk.corpus import wordnet

from passages import Passage

CLOSING = re.compile(r"^([.,;:!?)%]+|''|'\w{0,2}|n't)$")


def semcor():
    senses = {lemma.key(): synset.name() for synset in wordnet.all_synsets() for lemma in synset.lemmas()}
    for path in sorted(Path(nltk.data.find("corpora/semcor").path).glob("*/tagfiles/*.xml")):
        for sentence in ElementTree.parse(path).iter("s"):
            text, spans, tags = "", [], []
            for word in sentence:
                written = (word.text or "").replace("_", " ")
                if text and not CLOSING.match(written) and not text.endswith(("(", "``")):
                    text += " "
                sense = senses.get(f"{word.get('lemma')}%{word.get('lexsn')}")
                # Names are tagged only as "person", "group" or "location".
                if sense and not word.get("pn"):
                    spans.append((len(text), len(text) + len(written)))
                    tags.append((word.get("lemma").lower(), sense))
                text += written
            if spans:
                yield Passage(text.replace("``", ' "').replace("''", '" '), spans, tags, path.name)


def examples():
    for synset in wordnet.all_synsets():
        lemmas = [name.lower() for name in synset.lemma_names() if name.isalpha()]
        for text in synset.examples():
            for word in re.finditer(r"[A-Za-z]+", text):
                form = word[0].lower()
                forms = (form, *wordnet._morphy(form, synset.pos().replace("s", "a")))
                lemma = next((form for form in forms if form in lemmas), None)
                if lemma:
                    yield Passage(text, [word.span()], [(lemma, synset.name())], synset.name())
                    break


def definitions():
    """Most rare senses have no example, so the word beside its definition stands in for one."""
    for synset in wordnet.all_synsets():
        words = synset.definition().split(";")[0].split()
        for name in synset.lemma_names():
            if name.isalpha() and name.islower() and len(wordnet.synsets(name)) > 1:
                before = {"n": "the ", "v": "to "}.get(synset.pos(), "")
                text = f"{before}{name}, {' '.join(words[:24])}"
                yield Passage(text, [(len(before), len(before + name))], [(name, synset.name())], synset.name())


def inventory():
    """By sense: its gloss, and the senses that are its near kin."""
    senses = {}
    for synset in wordnet.all_synsets():
        names = ", ".join(name.replace("_", " ") for name in synset.lemma_names()[:3])
        derived = [form.synset() for lemma in synset.lemmas() for form in lemma.derivationally_related_forms()]
        kin = [*synset.hypernyms(), *synset.verb_groups(), *synset.similar_tos(), *synset.topic_domains(), *derived]
        senses[synset.name()] = f"{names}: {synset.definition().split(';')[0]}", sorted({k.name() for k in kin})
    return senses
