"""A large encoder that learns to put each tagged word where the gloss of its sense lies."""

import collections
import zlib

import torch
import torch.nn.functional as F
from torch import nn

from model import base_folder, descend, load_base
from passages import DEVICE, Encoded, Passage

WIDTH = 256
STEPS, BATCH_TOKENS = 1200, 8000
# A point is told from other glosses by cosines times SCALE, and drawn to its own by PULL.
SCALE, PULL = 20, 8
# A sense with more uses than this counts as the square root of their number.
COMMON = 4


def gloss_vectors(tokenizer, network, inventory):
    """Each is drawn to those of its kin, so that senses which people would not part lie close."""
    glosses = [Passage(gloss, [(0, len(gloss))]) for gloss, _ in inventory.values()]
    vectors = F.normalize(Encoded(tokenizer, glosses).read_all(network).float())
    vectors = F.normalize(vectors - vectors.mean(0))
    row = {sense: at for at, sense in enumerate(inventory)}
    pairs = [(row[sense], row[other]) for sense, (_, kin) in inventory.items() for other in kin]
    own, other = torch.tensor(pairs, device=DEVICE).T
    for _ in range(2):
        vectors = F.normalize(vectors + F.normalize(torch.zeros_like(vectors).index_add(0, own, vectors[other])))
    vectors -= vectors.mean(0)
    axes = torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -WIDTH:]
    return F.normalize(vectors @ axes), axes.T


class Tagged:
    def __init__(self, tokenizer, passages, inventory, senses_of):
        row = {sense: at for at, sense in enumerate(inventory)}
        tags = [tag for passage in passages for tag in passage.tags]
        counts, lemmas = collections.Counter(tags), {lemma: at for at, lemma in enumerate(senses_of)}
        most = max(map(len, senses_of.values()))
        choices = [[row[sense] for sense in own] + [-1] * (most - len(own)) for own in senses_of.values()]
        self.encoded = Encoded(tokenizer, passages)
        self.choices = torch.tensor(choices, device=DEVICE)
        self.lemmas = torch.tensor([lemmas[lemma] for lemma, _ in tags], device=DEVICE)
        self.senses = torch.tensor([row[sense] for _, sense in tags], device=DEVICE)
        self.weights = torch.tensor([min(1, COMMON / counts[tag]) ** 0.5 for tag in tags], device=DEVICE)

    def own_cosines(self, words, cosines):
        """Of each word with the senses that its lemma has."""
        choices = self.choices[self.lemmas[words]]
        return cosines.gather(1, choices.clamp(min=0)).masked_fill(choices < 0, -9), choices


def teach(passages, inventory):
    """Gives a function from passages to their words' points, and the share of held-out senses that it gets right."""
    tokenizer, network = load_base(base_folder("teacher"))
    glosses, axes = gloss_vectors(tokenizer, network, inventory)
    senses_of, parts = collections.defaultdict(dict), ([], [])
    for passage in passages:
        parts[passage.source.endswith(".xml") and zlib.crc32(passage.source.encode()) % 40 == 0].append(passage)
        for lemma, sense in passage.tags:
            senses_of[lemma][sense] = True
    taught, held_out = (Tagged(tokenizer, part, inventory, senses_of) for part in parts)
    head = nn.Linear(*reversed(axes.shape), device=DEVICE)
    head.weight.data.copy_(axes)
    batches = taught.encoded.endless(BATCH_TOKENS)

    def loss():
        words, read = taught.encoded.read(network, next(batches))
        points, right = F.normalize(head(read)), taught.senses[words]
        cosines, nearness = points @ glosses.T, (points * glosses[right]).sum(1)
        rivals = (SCALE * cosines).logsumexp(1) + (SCALE * taught.own_cosines(words, cosines)[0]).logsumexp(1)
        return ((rivals - (2 * SCALE + PULL) * nearness + PULL) * taught.weights[words]).sum() / 1000

    network.train().encoder.requires_grad_(True)
    descend([{"params": network.encoder.parameters(), "lr": 6e-5}, {"params": head.parameters(), "lr": 3e-4}], STEPS, loss)

    def points_of(encoded):
        return encoded.read_all(network, lambda read: F.normalize(head(read)))

    own, choices = held_out.own_cosines(slice(None), points_of(held_out.encoded).float() @ glosses.T)
    is_right = choices.gather(1, own.argmax(1, keepdim=True))[:, 0] == held_out.senses
    return lambda passages: points_of(Encoded(tokenizer, passages)), is_right[choices[:, 1] >= 0].float().mean().item()
