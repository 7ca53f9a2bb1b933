#!/usr/bin/env python3
"""The default network beside one of the same shape in ONNX Runtime int8, on one core.

usage: network.py CORPORA WORK

The peer has random weights, which leaves its speed as it is. It gets its input vectors ready-made,
in batches of equal length, and runs the two BLSTM layers and the output layer. Our time is all that
the network engine adds to adrner: start-up, input, terms, links and writing too. It needs numpy,
onnx and onnxruntime, and the programs on PATH.
"""

import json
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from timing import arguments, interleave, shell

WIDTH, UNITS, OUTPUTS, WINDOW, BATCH = 160, 160, 64, 160, 64


def peer_session(work: Path) -> onnxruntime.InferenceSession:
    rng, nodes = np.random.default_rng(1), []
    shapes = {"head": (2 * UNITS, OUTPUTS)} | {
        f"{name}{layer}": (2, 4 * UNITS, columns)
        for layer, width in enumerate((WIDTH, 2 * UNITS))
        for name, columns in (("W", width), ("R", UNITS))
    }
    tensors = {name: rng.standard_normal(shape, "f") / 20 for name, shape in shapes.items()}
    for n in range(2):
        options = {"hidden_size": UNITS, "direction": "bidirectional"}
        nodes += [
            helper.make_node("LSTM", [f"x{n}", f"W{n}", f"R{n}"], [f"y{n}"], **options),
            helper.make_node("Transpose", [f"y{n}"], [f"t{n}"], perm=[0, 2, 1, 3]),
            helper.make_node("Reshape", [f"t{n}", "sides"], [f"x{n + 1}"]),
        ]
    graph = helper.make_graph(
        [*nodes, helper.make_node("MatMul", ["x2", "head"], ["outputs"])],
        "network",
        [helper.make_tensor_value_info("x0", 1, [None, None, WIDTH])],
        [helper.make_tensor_value_info("outputs", 1, [None, None, OUTPUTS])],
        [numpy_helper.from_array(value, key) for key, value in tensors.items()]
        + [numpy_helper.from_array(np.array([0, 0, 2 * UNITS]), "sides")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)
    onnx.save(model, work / "network.onnx")
    quantize_dynamic(work / "network.onnx", work / "int8.onnx", weight_type=QuantType.QInt8)
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(work / "int8.onnx", settings)


def compare(name: str, records: Path, peer: onnxruntime.InferenceSession) -> None:
    lengths: Counter[int] = Counter()
    with records.open(encoding="utf-8") as file:
        for size in (len(json.loads(line)["tokens"]) for line in file):
            lengths.update(min(WINDOW, size - first) for first in range(0, size, WINDOW))
    rng = np.random.default_rng(2)
    batches = [
        rng.standard_normal((length, min(BATCH, count - first), WIDTH), "f")
        for length, count in lengths.items()
        for first in range(0, count, BATCH)
    ]
    command = 'adrner -j 1 -s adrner.engines="$1" "$2" >/dev/null'
    theirs, ours, rest = interleave(
        lambda: [peer.run(None, {"x0": batch}).clear() for batch in batches],
        partial(shell, command, "dictionary,network", records),
        partial(shell, command, "dictionary", records),
        runs=3,
    )
    tokens, ours = sum(length * count for length, count in lengths.items()), ours - rest
    print(f"{name}: {tokens / ours:.0f} tokens/s, {theirs / ours:.2f} times ONNX Runtime int8")


def main(corpora: Path, work: Path) -> None:
    peer = peer_session(work)
    for name, count in (("drug-tweets", 6000), ("reviews", 4000), ("reddit", 2000)):
        command = 'head -n "$3" <(twtok "$1/unlabelled-$2.jsonl.gz") >"$4"'
        shell(command, corpora, name, str(count), work / name)
        compare(name, work / name, peer)


if __name__ == "__main__":
    main(*arguments(__doc__))
