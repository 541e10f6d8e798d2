"""A BERT encoder from the hub with a low-rank adapter, and a head that turns a word's vector into a point."""

import json
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from tokenizers import Tokenizer
from torch import nn
from transformers import BertModel

ENCODERS = Path(__file__).parent.parent
RANK = 32


def base_folder(name):
    pin = json.loads((ENCODERS / f"{name}.json").read_text())
    files = [file["name"] for file in pin["files"]]
    return Path(snapshot_download(pin["repository"], revision=pin["revision"], allow_patterns=files))


def load_base(folder, layers=None):
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    depth = {"num_hidden_layers": layers} if layers else {}
    bert = BertModel.from_pretrained(folder, add_pooling_layer=False, **depth)
    return tokenizer, bert.eval().requires_grad_(False)


class LowRank(nn.Module):
    def __init__(self, base):
        super().__init__()
        self.base = base
        self.lora_A = nn.Linear(base.in_features, RANK, bias=False)
        self.lora_B = nn.Linear(RANK, base.out_features, bias=False)
        nn.init.zeros_(self.lora_B.weight)

    def forward(self, x):
        return self.base(x) + self.lora_B(self.lora_A(x))


def adapt(bert, frozen_layers):
    for layer in bert.encoder.layer[frozen_layers:]:
        for module in list(layer.modules()):
            for name, child in list(module.named_children()):
                if isinstance(child, nn.Linear):
                    setattr(module, name, LowRank(child))


def last_layer(bert, sequences):
    ids = nn.utils.rnn.pad_sequence([torch.tensor(ids) for ids in sequences], batch_first=True, padding_value=-1)
    return bert(input_ids=ids.clamp(min=0), attention_mask=ids >= 0).last_hidden_state


def span_means(states, spans):
    """`spans` holds (sequence, first token, end token)."""
    weights = torch.zeros(len(spans), *states.shape[:2])
    for row, (sequence, first, end) in enumerate(spans):
        weights[row, sequence, first:end] = 1 / (end - first)
    return weights.flatten(1) @ states.flatten(0, 1)


def batches(lengths, tokens):
    """Indices in groups of about one length, so that little is padding."""
    batch = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > tokens:
            yield batch
            batch = []
        batch.append(index)
    yield batch
