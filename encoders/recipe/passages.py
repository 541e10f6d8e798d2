"""Passages with some words marked, and the same as tensors."""

import re
from dataclasses import dataclass

import numpy as np
import torch

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
LONGEST = 72
MOST_WORDS = 48
WORD = re.compile(r"[^\W\d_]{2,}")
OLD_SPELLINGS = [(r"s(?=[a-z])", "f"), (r"(?<=[a-z])v", "u"), (r"(?<=[a-z])i", "y"), ("c", "e"), ("h", "b")]


@dataclass
class Passage:
    text: str
    spans: list[tuple[int, int]]
    # By span: its lemma and sense, where they are known.
    tags: list[tuple[str, str]] | None = None
    source: str = ""


def with_every_word(text):
    return Passage(text, [word.span() for word in WORD.finditer(text)][:MOST_WORDS])


def misspelt(passage, deal):
    """Old print and its scanning: long s read as f, u for v, y for i. Offsets stay as they were."""
    old, new = deal.choice(OLD_SPELLINGS)
    return Passage(re.sub(old, lambda found: new if deal.random() < 0.3 else found[0], passage.text), passage.spans)


class Encoded:
    """The passages' words are numbered in one run. One that lies past the last token is never read."""

    def __init__(self, tokenizer, passages):
        tokenizer.enable_truncation(LONGEST)
        ids = np.full((len(passages), LONGEST), -1, np.int32)
        self.lengths, spans = np.zeros(len(passages), int), []
        for start in range(0, len(passages), 10_000):
            some = passages[start : start + 10_000]
            for row, encoding in enumerate(tokenizer.encode_batch([p.text for p in some]), start):
                self.lengths[row] = len(encoding)
                ids[row, : len(encoding)] = encoding.ids
                tokens, words = (np.array(s, int).reshape(-1, 2).T for s in (encoding.offsets[1:-1], passages[row].spans))
                spans.append(1 + np.stack([tokens[1].searchsorted(words[0], "right"), tokens[0].searchsorted(words[1])], 1))
        self.ids = torch.tensor(ids, device=DEVICE)
        self.spans = torch.tensor(np.concatenate(spans), device=DEVICE)
        self.starts = np.cumsum([0, *map(len, spans)])
        self.readable = np.concatenate([own[:, 1] > own[:, 0] for own in spans])

    def batches(self, tokens, deal=None):
        """Rows in groups of about one length, so that little is padding."""
        order = np.arange(len(self.lengths)) if deal is None else deal.permutation(len(self.lengths))
        order, groups = order[np.argsort(-self.lengths[order], kind="stable")], []
        while len(order):
            size = max(1, tokens // self.lengths[order[0]])
            groups.append(order[:size])
            order = order[size:]
        return groups if deal is None else [groups[i] for i in deal.permutation(len(groups))]

    def endless(self, tokens):
        deal = np.random.default_rng(1)
        while True:
            yield from self.batches(tokens, deal)

    def read(self, network, rows):
        """The words of some rows, and the mean of each one's tokens in the last layer."""
        counts = self.starts[rows + 1] - self.starts[rows]
        owners = np.repeat(np.arange(len(rows)), counts)
        words = np.arange(counts.sum()) + (self.starts[rows] - counts.cumsum() + counts)[owners]
        kept = self.readable[words]
        length = self.lengths[rows].max()
        rows, owners, words = (torch.from_numpy(a).to(DEVICE, non_blocking=True) for a in (rows, owners[kept], words[kept]))
        ids = self.ids[rows, :length].long()
        with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
            states = network(input_ids=torch.where(ids < 0, network.config.pad_token_id, ids), attention_mask=ids >= 0)
        first, end = self.spans[words].T
        sums = states.last_hidden_state.float().cumsum(1)
        return words, (sums[owners, end - 1] - sums[owners, first - 1]) / (end - first)[:, None]

    @torch.no_grad()
    def read_all(self, network, then=torch.nn.Identity()):
        """A row for each word, of zeros if it cannot be read."""
        network.eval()
        vectors = None
        for rows in self.batches(32_000 if DEVICE == "cuda" else 2000):
            words, read = self.read(network, rows)
            read = then(read).half()
            vectors = read.new_zeros(len(self.spans), read.shape[1]) if vectors is None else vectors
            vectors[words] = read
        return vectors
