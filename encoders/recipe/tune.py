"""Remakes an adapter: python encoders/recipe/tune.py english WORK

Each tagged word's vector is drawn to the gloss of its sense, and away from the word's other senses
and the rest of the batch's. WORK keeps the data, the gloss vectors and a checkpoint, so a run that
is stopped goes on where it was.
"""

import argparse
import collections
import json
import pickle
import random
import re
import time
import zlib
from hashlib import sha256
from pathlib import Path

import torch
import torch.nn.functional as F
from safetensors.torch import save
from torch import nn

import senses
from model import ENCODERS, adapt, base_folder, batches, last_layer, load_base, span_means

RECIPES = {
    "english": {"layers": 6, "frozen_layers": 0, "steps": 900},
    "multilingual": {"layers": 9, "frozen_layers": 3, "steps": 450},
}
BATCH_TOKENS = 640
LONGEST = 56
RATE = 2e-3
SCALE = 20
# A sense with more uses than this counts as the square root of their number.
COMMON = 4
MISSPELT_SHARE = 0.12
OLD_SPELLINGS = [(r"s(?=[a-z])", "f"), (r"(?<=[a-z])v", "u"), (r"(?<=[a-z])i", "y"), ("c", "e"), ("h", "b")]
POINT_WIDTH = 128


def cached(path, make):
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


def weight_of(count):
    return min(1, COMMON / count) ** 0.5


def read_data():
    passages = [*senses.semcor(), *senses.examples()]
    inventory = collections.defaultdict(set)
    for passage in passages:
        for use in passage.uses:
            inventory[use.lemma].add(use.sense)
    counts = collections.Counter(use.sense for passage in passages for use in passage.uses)

    def lessons(passage):
        return sum(weight_of(counts[use.sense]) for use in passage.uses if len(inventory[use.lemma]) > 1)

    # A long sentence with a common sense or two has little to teach for what it costs.
    passages = [p for p in passages if lessons(p) > len(p.text) / 150]
    kept = sorted({use.sense for passage in passages for use in passage.uses})
    return passages, {sense: senses.gloss(sense) for sense in kept}


@torch.no_grad()
def embed_glosses(glosses):
    tokenizer, bert = load_base(base_folder("english"))
    bert = torch.ao.quantization.quantize_dynamic(
        bert, {nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
    )
    sequences = [e.ids[:-1][:23] + e.ids[-1:] for e in tokenizer.encode_batch(glosses)]
    vectors = torch.zeros(len(glosses), bert.config.hidden_size)
    for batch in batches([len(ids) for ids in sequences], 512):
        states = last_layer(bert, [sequences[i] for i in batch])
        vectors[batch] = span_means(states, [(row, 0, len(sequences[i])) for row, i in enumerate(batch)])
    vectors = F.normalize(vectors)
    return F.normalize(vectors - vectors.mean(0))


def misspell(text, deal):
    """Old print and its scanning: long s read as f, u for v, y for i. Offsets stay as they were."""
    old, new = deal.choice(OLD_SPELLINGS)
    return re.sub(old, lambda found: new if deal.random() < 0.3 else found[0], text)


def encode(tokenizer, passage, text):
    encoding = tokenizer.encode(text)
    ids, offsets, targets = encoding.ids, encoding.offsets[: LONGEST - 1], []
    for use in passage.uses:
        places = [i for i, (start, end) in enumerate(offsets) if start < use.end and end > use.start]
        if places:
            targets.append((places[0], places[-1] + 1, use))
    return ids[:-1][: LONGEST - 1] + ids[-1:], targets


def training_batches(tokenizer, passages, steps):
    deal, planned = random.Random(1), []
    while len(planned) < steps:
        deal.shuffle(passages)
        texts = (misspell(p.text, deal) if deal.random() < MISSPELT_SHARE else p.text for p in passages)
        encoded = [e for p, text in zip(passages, texts) if (e := encode(tokenizer, p, text))[1]]
        epoch = [[encoded[i] for i in b] for b in batches([len(ids) for ids, _ in encoded], BATCH_TOKENS)]
        deal.shuffle(epoch)
        planned += epoch
    return planned[:steps]


def read_batch(bert, batch):
    spans = [(row, first, end) for row, (_, targets) in enumerate(batch) for first, end, _ in targets]
    uses = [use for _, targets in batch for _, _, use in targets]
    return span_means(last_layer(bert, [ids for ids, _ in batch]), spans), uses


class Glosses:
    def __init__(self, passages, names, vectors):
        self.vectors = dict(zip(names, vectors))
        self.counts = collections.Counter(use.sense for p in passages for use in p.uses)
        self.of_lemma = collections.defaultdict(set)
        for passage in passages:
            for use in passage.uses:
                self.of_lemma[use.lemma].add(use.sense)

    def score(self, points, uses):
        """Against every sense in the batch; against the word's own alone; and the right column."""
        names = sorted(set().union(*(self.of_lemma[use.lemma] for use in uses)))
        column = {name: i for i, name in enumerate(names)}
        scores = SCALE * F.normalize(points) @ torch.stack([self.vectors[name] for name in names]).T
        others = torch.full_like(scores, -1e4)
        for row, use in enumerate(uses):
            others[row, [column[name] for name in self.of_lemma[use.lemma]]] = 0
        return scores, scores + others, torch.tensor([column[use.sense] for use in uses])

    def loss(self, points, uses):
        every, own, right = self.score(points, uses)
        losses = F.cross_entropy(every, right, reduction="none") + F.cross_entropy(own, right, reduction="none")
        weights = torch.tensor([weight_of(self.counts[use.sense]) for use in uses])
        return (losses * weights).sum() / 80


@torch.no_grad()
def read_held_out(bert, head, held_out):
    read = [read_batch(bert, [held_out[i] for i in b]) for b in batches([len(ids) for ids, _ in held_out], 1024)]
    return head(torch.cat([vectors for vectors, _ in read])), [use for _, uses in read for use in uses]


def accuracy(glosses, points, uses):
    several = [i for i, use in enumerate(uses) if len(glosses.of_lemma[use.lemma]) > 1]
    _, own, right = glosses.score(points[several], [uses[i] for i in several])
    return (own.argmax(1) == right).float().mean().item()


@torch.no_grad()
def export(name, weights, head, glosses, layers):
    """The head is followed by the glosses' main axes, in one matrix."""
    axes = torch.linalg.eigh(glosses.T @ glosses).eigenvectors[:, -POINT_WIDTH:].T
    tensors = weights | {f"head.{part}": axes @ head[part] for part in ("weight", "bias")}
    tensors = {key: value.half().contiguous() for key, value in tensors.items()}
    content = save(tensors, {"layers": str(layers)})
    (ENCODERS / f"{name}.safetensors").write_bytes(content)
    pin = json.loads((ENCODERS / f"{name}.json").read_text())
    pin["adapter"] = {"name": "adapter.safetensors", "size": len(content), "sha256": sha256(content).hexdigest()}
    (ENCODERS / f"{name}.json").write_text(json.dumps(pin, indent=2) + "\n")


def tune(name, work, layers, frozen_layers, steps):
    passages, texts = cached(work / "senses.pickle", read_data)
    vectors = cached(work / "glosses.pickle", lambda: embed_glosses(list(texts.values())))
    glosses = Glosses(passages, texts, vectors)
    torch.manual_seed(1)
    tokenizer, bert = load_base(base_folder(name), layers)
    adapt(bert, frozen_layers)
    head = nn.Linear(bert.config.hidden_size, vectors.shape[1])
    nn.init.eye_(head.weight)
    weights = {key: value for key, value in bert.named_parameters() if value.requires_grad}
    optimiser = torch.optim.AdamW(
        [{"params": weights.values(), "lr": RATE}, {"params": head.parameters(), "lr": RATE / 4}],
        betas=(0.9, 0.98),
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda s: min((s + 1) / 40, 1, 1.5 * (1 - s / steps)))

    def is_held_out(passage):
        return zlib.crc32(passage.source.encode()) % 80 == 0

    held_out = [e for p in passages if is_held_out(p) and (e := encode(tokenizer, p, p.text))[1]]
    planned = training_batches(tokenizer, [p for p in passages if not is_held_out(p)], steps)
    checkpoint, parts = work / f"{name}.pt", {"head": head, "optimiser": optimiser, "schedule": schedule}
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        bert.load_state_dict(saved["adapter"], strict=False)
        for key, part in parts.items():
            part.load_state_dict(saved[key])

    for step in range(schedule.last_epoch + 1, steps + 1):
        read, uses = read_batch(bert, planned[step - 1])
        glosses.loss(head(read), uses).backward()
        nn.utils.clip_grad_norm_([*weights.values(), *head.parameters()], 5)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if step % 25 == 0:
            torch.save({"adapter": weights} | {key: part.state_dict() for key, part in parts.items()}, checkpoint)
            print(f"step {step} of {steps}, {time.process_time():.0f} CPU seconds", flush=True)
        if step in (100, steps) or step % 500 == 0:
            points, uses = read_held_out(bert, head, held_out)
            print(f"held-out senses right: {accuracy(glosses, points, uses):.3f}", flush=True)
            export(name, weights, head.state_dict(), vectors, layers)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("name", choices=RECIPES)
    parser.add_argument("work", type=Path)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    tune(args.name, args.work, **RECIPES[args.name])
