"""The reference classifier beside ONNX Runtime and PyTorch, with the same weights; and those shipped."""

import os
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import torch
from torch import nn

from bench.timing import BUILD, run, seconds, side_by_side

BATCH = 16
LAYOUTS = {"PyTorch": torch.contiguous_format, "PyTorch, channels last": torch.channels_last}


def milliseconds(action: Callable[[], object], runs: int) -> float:
    action()
    return 1000 * statistics.median(seconds(action) for _ in range(runs))


def ours(*arguments: object) -> float:
    return float(run(BUILD / "network", *arguments))


def onnx_runtime(model: Path) -> Callable[[], Any]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options)
    picture = np.full(session.get_inputs()[0].shape, 0.5, np.float32)
    return lambda: session.run(None, {"picture": picture})


def torch_reference(model: Path, layout: Any) -> Any:
    layers: list[Any] = []
    for inputs, outputs in ((3, 32), (32, 64), (64, 64), (64, 64), (64, 64)):
        layers += [
            nn.Conv2d(inputs, outputs, 5, padding=2),
            nn.BatchNorm2d(outputs),
            nn.ReLU(True),
            nn.MaxPool2d(2),
        ]
    layers += [nn.Flatten(), nn.Linear(64 * 9 * 15, 256), nn.ReLU(True), nn.Dropout(0.4)]
    layers += [nn.Linear(256, 256), nn.ReLU(True), nn.Dropout(0.4), nn.Linear(256, 20), nn.Linear(20, 3)]
    network: Any = nn.Sequential(*layers)
    stored = [
        onnx.numpy_helper.to_array(tensor) for tensor in onnx.load(model).graph.initializer if tensor.dims
    ]
    slots = [tensor for tensor in network.state_dict().values() if tensor.dim()]
    for slot, values in zip(slots, stored, strict=True):
        slot.copy_(torch.tensor(values))
    return network.to(memory_format=layout)


def torch_inference(model: Path, layout: Any) -> float:
    torch.set_num_threads(1)
    network = torch_reference(model, layout).eval()
    picture = torch.full((1, 3, 300, 480), 0.5).contiguous(memory_format=layout)
    with torch.inference_mode():
        np.testing.assert_allclose(network(picture), onnx_runtime(model)()[0], atol=1e-3)
        return milliseconds(lambda: network(picture), 10)


def torch_training(model: Path, layout: Any) -> float:
    torch.set_num_threads(len(os.sched_getaffinity(0)))
    network = torch_reference(model, layout)
    optimiser = torch.optim.AdamW(network.parameters())
    pictures = torch.rand(BATCH, 3, 300, 480).contiguous(memory_format=layout)

    def step() -> None:
        optimiser.zero_grad()
        loss: Any = nn.functional.cross_entropy(network(pictures), torch.arange(BATCH) % 3)
        loss.backward()
        optimiser.step()

    return milliseconds(step, 1)


def report(title: str, medians: dict[str, float]) -> None:
    print(title)
    for name, value in medians.items():
        ratios = [f"{value / own:.2f}x {mine}" for mine, own in medians.items() if mine.startswith("Reelmap")]
        print(
            f"  {name:24} {value:8.2f} ms   {'' if name.startswith('Reelmap') else ', '.join(ratios)}",
            flush=True,
        )


def inference(model: Path) -> dict[str, Callable[[], float]]:
    return {
        "Reelmap fp32": partial(ours, "fp32", model, 20),
        "Reelmap int8": partial(ours, "int8", model, 20),
        "ONNX Runtime fp32": partial(milliseconds, onnx_runtime(model), 20),
    }


def speed(_work: Path) -> None:
    for model in sorted(BUILD.parent.glob("models/*/*.onnx")):
        shipped = (
            "int8"
            if any(note.key == "reelmap.ranges" for note in onnx.load(model).metadata_props)
            else "fp32"
        )
        report(f"{model.name}, shipped in {shipped}, one thread", side_by_side(inference(model), 5))
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "reference.onnx")
        run(BUILD / "network", "write", model)
        peers = {name: partial(torch_inference, model, layout) for name, layout in LAYOUTS.items()}
        report("Reference classifier, one thread", side_by_side({**inference(model), **peers}, 5))
        peers = {name: partial(torch_training, model, layout) for name, layout in LAYOUTS.items()}
        training = {"Reelmap": partial(ours, "train", model, 1, BATCH), **peers}
        report(f"Reference classifier, a training step of {BATCH}, every core", side_by_side(training, 3))
