"""Prints PyTorch's vectors of some uses: python encoders/recipe/reference.py ENCODER PASSAGES.json

ENCODER is english, multilingual or a folder. A passage has `before`, `match` and `after`.
"""

import json
import re
import sys
from pathlib import Path

import torch
from safetensors import safe_open

from model import ENCODERS, base_folder, load_base

# As in src/analyses/contexts/encoder/tokens.ts.
MOST_SIDE, MOST_USE = 40, 16

name, passages = sys.argv[1], json.loads(Path(sys.argv[2]).read_text())
if Path(name).is_dir():
    folder, adapter = Path(name), safe_open(Path(name, "adapter.safetensors"), "pt")
else:
    folder, adapter = base_folder(name), safe_open(ENCODERS / f"{name}.safetensors", "pt")
tokenizer, bert = load_base(folder, int((adapter.metadata() or {}).get("layers", 0)))
tensors = {key: adapter.get_tensor(key).float() for key in adapter.keys()}
for key, weight in bert.named_parameters():
    a, b = (key.replace(".weight", f".lora_{part}.weight") for part in "AB")
    if a != key and a in tensors:
        weight += (tensors[b] @ tensors[a]).to(weight.device)

bert, vectors = bert.cpu(), []
for passage in passages:
    before, match, after = (re.sub(r"\s+", " ", passage[part]) for part in ("before", "match", "after"))
    encoding = tokenizer.encode(before + match + after)
    start, stop = len(before), len(before + match)
    places = [i for i, span in enumerate(encoding.offsets) if span[0] < stop and span[1] > start][:MOST_USE]
    first, end, ids = places[0], places[-1] + 1, encoding.ids
    kept = max(1, first - MOST_SIDE)
    sequence = ids[:1] + ids[:-1][kept : end + MOST_SIDE] + ids[-1:]
    last = bert(torch.tensor([sequence])).last_hidden_state
    use = tensors["head.weight"] @ last[0, 1 + first - kept : 1 + end - kept].mean(0) + tensors["head.bias"]
    vectors.append([round(value, 3) for value in (use / use.norm()).tolist()])
print(json.dumps(vectors))
