#!/usr/bin/env python3
"""The BLSTM at the paper's 400-to-256 shape, beside ONNX Runtime and PyTorch, on one core.

usage: blstm.py CORPORA WORK

It checks adrner's scores against ONNX Runtime's LSTM given the same weights, and compares the
speeds of tagging and of training. It needs numpy, onnx, onnxruntime and torch, and the programs
on PATH.
"""

import json
import struct
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import torch
from onnx import helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from timing import arguments, interleave, shell

WIDTH, UNITS, BIAS_ROWS, LABELS, BATCH = 400, 256, 15, 3, 128
WINDOW = 60  # adrner divides longer posts.
ONNX_GATES = [0, 2, 1, 3]  # Ours are input, forget, output, candidate.
Array = Any


def sections(path: Path) -> dict[str, bytes]:
    data, found, at = path.read_bytes(), {}, 16
    while at < len(data):
        name, size = struct.unpack_from("<24sQ", data, at)
        found[name.rstrip(b"\0").decode()] = data[at + 32 : at + 32 + size]
        at += 32 + (size + 15) // 16 * 16
    return found


def widen_vectors(work: Path) -> None:
    """The shipped vectors, projected at random to the paper's width."""
    rows = [json.loads(line) for line in shell("adrvec --dump").splitlines()]
    vectors = np.array([row["vector"] for row in rows], "f")
    vectors = vectors @ np.random.default_rng(1).standard_normal((vectors.shape[1], WIDTH), "f")
    with (work / "wide.bin").open("wb") as file:
        file.write(f"{len(rows)} {WIDTH}\n".encode())
        for row, vector in zip(rows, vectors, strict=True):
            file.write(row["word"].encode() + b" " + vector.tobytes())
    shell('adrvec --train "$1" -s adrvec.clusters=1 "$1/wide.bin"', work)


def embed(work: Path, records: Path) -> list[Array]:
    model = sections(work / "vectors.model")
    rows = {word: row for row, word in enumerate(model["words"].decode().split("\n"))}
    table = np.frombuffer(model["values"], np.int8).reshape(-1, WIDTH).astype("f")
    table *= 0.35 * WIDTH**0.5 / np.linalg.norm(table, axis=1, keepdims=True)
    table = np.vstack([table, np.zeros((1, WIDTH), "f")])
    lines = shell('adrvec --words "$1"', records).split("\n")[:-1]
    return [table[[rows.get(word, -1) for word in line.split()]] for line in lines]


def export(work: Path) -> tuple[Array, Array]:
    """Writes the two LSTMs as ONNX, and returns the output layer."""
    weights = np.frombuffer(sections(work / "blstm-cocos.model")["weights"], "f")
    size = 2 * (WIDTH + UNITS + BIAS_ROWS) * 4 * UNITS
    rows = weights[:size].reshape(2, -1, 4, UNITS)[:, :, ONNX_GATES].reshape(2, -1, 4 * UNITS)
    tensors = {
        "W": rows[:, :WIDTH].transpose(0, 2, 1),
        "R": rows[:, WIDTH : WIDTH + UNITS].transpose(0, 2, 1),
        "B": np.pad(rows[:, WIDTH + UNITS], ((0, 0), (0, 4 * UNITS))),
    }
    hard = {
        "activations": ["HardSigmoid", "Tanh", "Tanh"] * 2,
        "activation_alpha": [0.2] * 2,
        "activation_beta": [0.5] * 2,
    }
    # The peer is timed with its usual gates, for which it has the faster code.
    for name, gates in (("exact", hard), ("usual", {})):
        node = helper.make_node(
            "LSTM", ["x", *tensors], ["y"], hidden_size=UNITS, direction="bidirectional", **gates
        )
        graph = helper.make_graph(
            [node],
            name,
            [helper.make_tensor_value_info("x", 1, [None, None, WIDTH])],
            [helper.make_tensor_value_info("y", 1, [None, 2, None, UNITS])],
            [numpy_helper.from_array(value.copy(), key) for key, value in tensors.items()],
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)
        onnx.save(model, work / f"{name}.onnx")
    quantize_dynamic(work / "usual.onnx", work / "int8.onnx", weight_type=QuantType.QInt8)
    return weights[size:-LABELS].reshape(LABELS, UNITS), weights[-LABELS:]


def session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options)


def check_scores(work: Path, posts: list[Array], tagged: str) -> None:
    output, bias = export(work)
    exact, gaps = session(work / "exact.onnx"), []
    for post, line in zip(posts[:2000], tagged.split("\n"), strict=False):
        if len(post) > WINDOW:
            continue
        record = json.loads(line)
        odds = np.exp(exact.run(None, {"x": post[:, None]})[0].mean(1)[:, 0] @ output.T + bias)
        odds = odds[:, 1] / odds.sum(1)
        for event in record["events"]:
            inside = [event["start"] <= start < event["end"] for start, _ in record["tokens"]]
            gaps.append(abs(odds[inside].max() - event["score"]))
    print(f"float scores of {len(gaps)} events differ from ONNX Runtime's by {max(gaps):.5f}")
    if max(gaps) > 0.001:
        sys.exit("the forward passes disagree")


def tagged_tokens(output: str) -> set[tuple[int, int, str]]:
    return {
        (number, start, event["role"])
        for number, record in enumerate(map(json.loads, output.split("\n")[:-1]))
        for event in record["events"]
        for start, _ in record["tokens"]
        if event["start"] <= start < event["end"]
    }


def check_int8(records: Path) -> None:
    for profile in ("default", "cocos"):
        command = 'adrner -c "$1" -s adrner.engines=blstm -s kernel="$2" "$3"'
        a, b = (tagged_tokens(shell(command, profile, k, records)) for k in ("auto", "float"))
        either = {token[:2] for token in a | b}
        print(f"{profile}: int8 and float agree on {len(a & b) / len(either):.2%} of {len(either)}")


def time_tagging(work: Path, posts: list[Array], command: str) -> None:
    by_length = defaultdict(list)
    for post in posts:
        by_length[len(post)].append(post)
    batches = [
        np.stack(same[first : first + BATCH], 1)
        for same in by_length.values()
        for first in range(0, len(same), BATCH)
    ]
    peer = session(work / "int8.onnx")
    theirs, ours, rest = interleave(
        lambda: [peer.run(None, {"x": batch}).clear() for batch in batches],
        partial(shell, f"{command} >/dev/null", work),
        partial(shell, 'adrner -j 1 -s adrner.engines= "$1/tweets" >/dev/null', work),
    )
    tokens = sum(map(len, posts))
    print(f"ONNX Runtime int8, the LSTM alone: {tokens / theirs:.0f} tokens/s")
    for name, seconds in (("the tagger", ours - rest), ("all of adrner", ours)):
        print(f"{name}: {tokens / seconds:.0f} tokens/s, {theirs / seconds:.2f} times")


def train_peer(posts: list[Array]) -> None:
    lstm, output = torch.nn.LSTM(WIDTH, UNITS, bidirectional=True), torch.nn.Linear(UNITS, LABELS)
    optimiser = torch.optim.RMSprop([*lstm.parameters(), *output.parameters()], 1e-3, 0.9)
    for post in posts:
        states = lstm(torch.from_numpy(post))[0]
        scores = output((states[:, :UNITS] + states[:, UNITS:]) / 2)
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(scores, torch.arange(len(post)) % LABELS).backward()
        optimiser.step()


def main(corpora: Path, work: Path) -> None:
    torch.set_num_threads(1)
    widen_vectors(work)
    shell('twtok --keep gold "$1/asu.train.jsonl" >"$2/gold"', corpora, work)
    distinct = "jq -cs 'unique_by(.text)[]'"
    shell(f'twtok "$1/unlabelled-drug-tweets.jsonl.gz" | {distinct} >"$2/tweets"', corpora, work)
    adrner = 'adrner -c cocos -j 1 --models "$1" -s adrner.coder.enabled=false'
    train = f'{adrner} --train "$1" -s adrner.blstm.batch=1 -s adrner.blstm.epochs=1 "$1/gold"'
    gold, tweets = embed(work, work / "gold"), embed(work, work / "tweets")

    theirs, ours = interleave(partial(train_peer, gold), partial(shell, train, work), runs=3)
    tokens = sum(map(len, gold))
    print(f"training: PyTorch {tokens / theirs:.0f}, adrner {tokens / ours:.0f} tokens/s", end="")
    print(f", {theirs / ours:.2f} times")
    check_scores(work, tweets, shell(f'{adrner} -s kernel=float "$1/tweets"', work))
    check_int8(work / "tweets")
    time_tagging(work, tweets, f'{adrner} "$1/tweets"')


if __name__ == "__main__":
    main(*arguments(__doc__))
