"""Finds the English word that a word of a translation stands for, so that it can have the same lesson."""

import numpy as np
import torch
import torch.nn.functional as F

from passages import DEVICE, Encoded, Passage, with_every_word

LEAST_SENTENCE_COSINE, LEAST_WORD_COSINE = 0.6, 0.4


def mutual(cosines, least):
    """For each row: its nearest column, and whether that is near and has it for its own nearest."""
    best, columns = cosines.max(-1)
    rows = torch.arange(cosines.shape[-2], device=DEVICE)
    return columns, (cosines.argmax(-2).gather(-1, columns) == rows) & (best > least)


class Debates:
    """One language's sentences, as the untuned multilingual encoder reads them."""

    def __init__(self, tokenizer, network, days):
        self.passages = [with_every_word(line) for lines in days.values() for line in lines]
        self.days = np.array([day for day, lines in days.items() for _ in lines])
        encoded = Encoded(tokenizer, self.passages)
        vectors = encoded.read_all(network).float()
        self.vectors = F.normalize(vectors - vectors.mean(0)) * vectors.any(1, keepdim=True)
        starts = torch.tensor(encoded.starts, device=DEVICE)
        words = starts[:-1, None] + torch.arange(int(starts.diff().max()), device=DEVICE)
        self.words = torch.where(words < starts[1:, None], words, -1)

    def of(self, rows):
        return self.vectors[self.words[rows]] * (self.words[rows, :, None] >= 0)

    def on(self, day):
        rows = torch.tensor(np.flatnonzero(self.days == day), device=DEVICE)
        return rows, F.normalize(self.of(rows).sum(1))


def translated(tokenizer, network, debates):
    """Passages in the other languages, and for each marked word the number of its English word."""
    english, passages, originals = Debates(tokenizer, network, debates["english"]), [], []
    for language in sorted(debates.keys() - {"english"}):
        other = Debates(tokenizer, network, debates[language])
        for day in sorted(set(other.days) & set(english.days)):
            (rows, sentences), (english_rows, english_sentences) = other.on(day), english.on(day)
            columns, found = mutual(sentences @ english_sentences.T, LEAST_SENTENCE_COSINE)
            rows, partners = rows[found], english_rows[columns[found]]
            places, aligned = mutual(other.of(rows) @ english.of(partners).mT, LEAST_WORD_COSINE)
            originals.append(english.words[partners].gather(1, places)[aligned])
            for row, marks in zip(rows.tolist(), aligned.tolist()):
                whole = other.passages[row]
                passages.append(Passage(whole.text, [span for span, kept in zip(whole.spans, marks) if kept]))
    return passages, torch.cat(originals)
