"""Remakes the adapters: python encoders/recipe/tune.py english multilingual

A large teacher learns WordNet's senses from tagged uses, and then reads ten million words. Each
small encoder learns to read them as it did.
"""

import argparse
import json
from hashlib import sha256

import torch
from safetensors.torch import save

import senses
import texts
from model import ENCODERS, base_folder, load_base
from passages import DEVICE, with_every_word
from student import distil, lesson_weights
from teacher import teach
from translations import translated

RECIPES = {
    "english": {"layers": 6, "rank": 64, "steps": 5400, "rate": 2e-3},
    "multilingual": {"layers": 9, "rank": 48, "steps": 4400, "rate": 3e-3},
}


def untagged(tagged, others, debates):
    """The English debates come first, so that their words keep the numbers that translations know them by."""
    english = [line for lines in debates["english"].values() for line in lines]
    return [with_every_word(text) for text in (*english, *others, *(passage.text for passage in tagged))]


def adapter_for(name, passages, points, weights, debates, layers, **settings):
    tokenizer, network = load_base(base_folder(name), layers)
    lessons = torch.arange(len(points), device=DEVICE)
    if name == "multilingual":
        foreign, originals = translated(tokenizer, network, debates)
        passages, lessons = passages + foreign, torch.cat([lessons, originals])
    tensors = distil(tokenizer, network, passages, lessons, points, weights, **settings)
    return save({key: value.detach().half().cpu() for key, value in tensors.items()}, {"layers": str(layers)})


def install(name, content):
    (ENCODERS / f"{name}.safetensors").write_bytes(content)
    pin = json.loads((ENCODERS / f"{name}.json").read_text())
    pin["adapter"] = {"name": "adapter.safetensors", "size": len(content), "sha256": sha256(content).hexdigest()}
    (ENCODERS / f"{name}.json").write_text(json.dumps(pin, indent=2) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("names", choices=RECIPES, nargs="+")
    names = parser.parse_args().names
    torch.manual_seed(1)
    torch.set_float32_matmul_precision("high")
    tagged, debates = [*senses.semcor(), *senses.examples(), *senses.definitions()], texts.debates()
    read, accuracy = teach(tagged, senses.inventory())
    print(f"The teacher gets {accuracy:.3f} of the held-out senses right.")
    passages = untagged(tagged, [*texts.excerpts(), *texts.framenet()], debates)
    points = read(passages)
    weights = lesson_weights(passages, points)
    for name in names:
        install(name, adapter_for(name, passages, points, weights, debates, **RECIPES[name]))
