#!/usr/bin/env python3
"""A base model beside the transformers library, and beside ONNX Runtime in int8, on one core.

usage: encoder.py CORPORA WORK FOLDER

It checks token ids and hidden states on real posts, and compares speeds, start-up left out. It
needs numpy, onnx, onnxruntime, torch and transformers, and tests/bin/probe on PATH.
"""

import statistics
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from timing import arguments, seconds, shell
from transformers import AutoModel, AutoTokenizer

CHECKED, TIMED, BATCH = 40, 200, 16
Array = Any


def probe(work: Path, folder: Path, kernel: str, texts: list[str]) -> tuple[list[list[int]], float]:
    (work / "lines").write_text("".join(f"{text}\n" for text in texts), "utf-8")
    *lines, time = shell(
        'probe "$2" "$3" "$1/states" <"$1/lines"', work, folder, kernel
    ).splitlines()
    return [list(map(int, line.split())) for line in lines], float(time)


def mean_cosine(a: Array, b: Array) -> float:
    return float(np.mean((a * b).sum(1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)))


class States(torch.nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.model = AutoModel.from_pretrained(folder, attn_implementation="eager").eval()

    def forward(self, input_ids: Array, attention_mask: Array) -> Array:
        return self.model(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state


def peer_session(work: Path, model: States) -> onnxruntime.InferenceSession:
    """With its attention and normalisation fused, and then quantised."""
    path, ids = work / "int8.onnx", torch.full((2, 8), 5)
    if not path.exists():
        names = ["input_ids", "attention_mask"]
        axes = {name: {0: "posts", 1: "pieces"} for name in names}
        plain, fused, config = (
            str(work / "plain.onnx"),
            str(work / "fused.onnx"),
            model.model.config,
        )
        torch.onnx.export(
            model,
            (ids, torch.ones_like(ids)),
            plain,
            input_names=names,
            dynamic_axes=axes,
            dynamo=False,
        )
        optimize_model(
            plain, "bert", config.num_attention_heads, config.hidden_size
        ).save_model_to_file(fused)
        quantize_dynamic(
            fused, path, weight_type=QuantType.QInt8, extra_options={"DefaultTensorType": 1}
        )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options)


def run_peer(peer: onnxruntime.InferenceSession, batches: list[Array]) -> list[Array]:
    return [
        peer.run(None, {"input_ids": ids, "attention_mask": np.ones_like(ids)})[0]
        for ids in batches
    ]


def main(corpora: Path, work: Path, folder: Path) -> None:
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    command = (
        r"""twtok "$1/unlabelled-drug-tweets.jsonl.gz" | jq -r '.text | gsub("[\r\n]"; " ")'"""
    )
    texts = shell(command, corpora).split("\n")[:-1]
    texts = texts[:: len(texts) // TIMED][:TIMED]
    ids, model = AutoTokenizer.from_pretrained(folder)(texts)["input_ids"], States(folder)
    singles = [np.array([post]) for post in ids[:CHECKED]]
    exact = np.vstack([model(torch.tensor(post), torch.ones(post.shape))[0] for post in singles])
    peer = peer_session(work, model)

    probe(work, folder, "float", texts[:CHECKED])
    gap = np.abs(np.fromfile(work / "states", "f").reshape(exact.shape) - exact).max()
    same = sum(map(list.__eq__, probe(work, folder, "auto", texts)[0], ids))
    print(f"{same} of {len(ids)} posts have the same ids; float states differ by {gap:.4f} at most")
    if same < len(ids) or gap > 0.01:
        sys.exit("the encoders disagree")
    int8 = np.fromfile(work / "states", "f", exact.size).reshape(exact.shape)
    theirs = np.vstack([states[0] for states in run_peer(peer, singles)])
    cosines = [round(mean_cosine(states, exact), 4) for states in (int8, theirs)]
    print(f"int8's mean cosine with float, ours and the peer's: {cosines}")

    by_length = defaultdict(list)
    for post in ids:
        by_length[len(post)].append(post)
    batches = [
        np.array(posts[first : first + BATCH])
        for posts in by_length.values()
        for first in range(0, len(posts), BATCH)
    ]
    for kernel in ("auto", "avx2"):  # The peer cannot be held to AVX2, and uses its best.
        rounds = [
            (seconds(partial(run_peer, peer, batches)), probe(work, folder, kernel, texts)[1])
            for _ in range(3)
        ]
        peers, ours = (
            sum(map(len, ids)) / statistics.median(times) for times in zip(*rounds, strict=True)
        )
        print(f"encoder, {kernel}: {ours:.0f} tokens/s, {ours / peers:.2f} times ONNX Runtime int8")


if __name__ == "__main__":
    main(*arguments(__doc__))
