"""A small encoder whose adapter learns to read as the teacher does."""

import random

import numpy as np
import torch
import torch.nn.functional as F
from torch import nn

from model import adapt, descend
from passages import DEVICE, Encoded, misspelt

BATCH_TOKENS = 12_000
MISSPELT_SHARE = 0.12
# A word with more uses than this counts as the square root of their number.
COMMON = 50


def lesson_weights(passages, points):
    """A word teaches most if it is not common, and the teacher reads it in several ways."""
    numbers = {}
    forms = [numbers.setdefault(p.text[start:end].lower(), len(numbers)) for p in passages for start, end in p.spans]
    forms = torch.tensor(forms, device=DEVICE)
    counts, sums = forms.bincount(), torch.zeros(len(numbers), points.shape[1], device=DEVICE)
    for some, theirs in zip(forms.split(100_000), points.split(100_000)):
        sums.index_add_(0, some, theirs.float())
    spread = (1 - (sums / counts[:, None]).square().sum(1)).clamp(min=0.02)
    return (spread * (COMMON / counts).clamp(max=1).sqrt())[forms] * points.any(1)


def with_misspellings(passages, lessons):
    deal, starts = random.Random(1), np.cumsum([0, *(len(p.spans) for p in passages)])
    rows = deal.sample(range(len(passages)), int(MISSPELT_SHARE * len(passages)))
    words = torch.tensor(np.concatenate([np.arange(starts[row], starts[row + 1]) for row in rows]), device=DEVICE)
    return passages + [misspelt(passages[row], deal) for row in rows], torch.cat([lessons, lessons[words]])


def distil(tokenizer, network, passages, lessons, points, weights, rank, steps, rate):
    """`lessons` has a row of `points` and `weights` for each marked word. Gives the adapter's tensors."""
    passages, lessons = with_misspellings(passages, lessons)
    encoded, adapter = Encoded(tokenizer, passages), adapt(network, rank)
    head = nn.Linear(network.config.hidden_size, points.shape[1], device=DEVICE)
    batches = encoded.endless(BATCH_TOKENS)

    def loss():
        words, read = encoded.read(network, next(batches))
        own = lessons[words]
        return ((1 - F.cosine_similarity(head(read), points[own].float())) * weights[own]).sum() / (weights[own].sum() + 1)

    descend([{"params": [*adapter.values(), *head.parameters()], "lr": rate}], steps, loss)
    return adapter | dict(head.named_parameters("head"))
