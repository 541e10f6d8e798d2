"""Encoders from the hub, a low-rank adapter for them, and the loop that tunes either."""

import json
import time
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from tokenizers import Tokenizer
from torch import nn
from torch.nn.utils import parametrize
from transformers import AutoModel

from passages import DEVICE

ENCODERS = Path(__file__).parent.parent
FILES = ["config.json", "tokenizer.json", "model.safetensors"]
TEACHER = {"repository": "sentence-transformers/all-mpnet-base-v2", "revision": "e8c3b32edf5434bc2275fc9bab85f82640a19130"}


def base_folder(name):
    pin = TEACHER if name == "teacher" else json.loads((ENCODERS / f"{name}.json").read_text())
    return Path(snapshot_download(pin["repository"], revision=pin["revision"], allow_patterns=FILES))


def load_base(folder, layers=None):
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    depth = {"num_hidden_layers": layers} if layers else {}
    network = AutoModel.from_pretrained(folder, add_pooling_layer=False, dtype=torch.float32, **depth)
    return tokenizer, network.to(DEVICE).eval().requires_grad_(False)


class LowRank(nn.Module):
    def __init__(self, linear, rank):
        super().__init__()
        self.lora_A = nn.Linear(linear.in_features, rank, bias=False)
        self.lora_B = nn.Linear(rank, linear.out_features, bias=False)
        nn.init.zeros_(self.lora_B.weight)

    def forward(self, weight):
        return torch.addmm(weight, self.lora_B.weight, self.lora_A.weight)


def adapt(network, rank):
    """Gives the adapter's weights, by their names in its file."""
    weights = {}
    for name, module in list(network.named_modules()):
        if isinstance(module, nn.Linear):
            change = LowRank(module, rank).to(DEVICE)
            parametrize.register_parametrization(module, "weight", change, unsafe=True)
            weights |= dict(change.named_parameters(name))
    return weights


def descend(groups, steps, loss_of_next):
    """`groups` are AdamW's. The rate warms up, holds, and falls to nothing."""
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda s: min((s + 1) / 100, 1, 1.5 * (1 - s / steps)))
    weights, began = [weight for group in optimiser.param_groups for weight in group["params"]], time.time()
    for step in range(1, steps + 1):
        loss = loss_of_next()
        loss.backward()
        nn.utils.clip_grad_norm_(weights, 1)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if step % 500 == 0:
            print(f"step {step} of {steps}: loss {loss.item():.3f}, {time.time() - began:.0f} s", flush=True)
