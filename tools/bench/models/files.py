"""Makes each model's file, as its publisher or its usual exporter does."""

from __future__ import annotations

import pathlib
import shutil
import tempfile
from collections.abc import Callable
from typing import Any

import numpy as np

Writer = Callable[[pathlib.Path], object]


def downloaded(repository: str, file: str) -> Writer:
    from huggingface_hub import hf_hub_download

    return lambda path: shutil.copy(hf_hub_download(repository, file), path)


def image_network(name: str, dynamo: bool = False, any_batch: bool = False) -> Writer:
    """A network of timm. A name with a dot has published weights, and any other random ones."""

    def write(path: pathlib.Path) -> None:
        import timm
        import torch

        torch.manual_seed(0)
        network = timm.create_model(name, pretrained="." in name)
        images = torch.randn(2, *network.default_cfg["input_size"])
        if "." not in name:
            # Norms that fit the weights keep the activations out of the subnormal range.
            torch.optim.swa_utils.update_bn([images], network)
        sizes: dict[str, Any] = {"dynamic_shapes": ({0: "batch"},)} if any_batch else {}
        example = (images if any_batch else images[:1],)
        torch.onnx.export(
            network.eval(), example, path, input_names=["image"], dynamo=dynamo, **sizes
        )

    return write


def transformer(repository: str, task: str, part: str = "model") -> Writer:
    def write(path: pathlib.Path) -> None:
        from optimum.exporters.onnx import main_export

        with tempfile.TemporaryDirectory() as scratch:
            main_export(repository, scratch, task=task, no_post_process=True, do_validation=False)
            shutil.copy(pathlib.Path(scratch, f"{part}.onnx"), path)

    return write


def calibrated(source: str) -> Writer:
    """An image network in int8, by ONNX Runtime's static quantiser."""

    def write(path: pathlib.Path) -> None:
        from onnxruntime import quantization

        rng = np.random.default_rng(0)
        samples = [{"image": rng.standard_normal((1, 3, 224, 224), "f")} for _ in range(4)]

        class Samples:
            def get_next(self) -> object:
                return samples.pop() if samples else None

        unsigned = quantization.QuantType.QUInt8
        original = file_of(source, path.parent)
        quantization.quantize_static(
            original, path, Samples(), per_channel=True, activation_type=unsigned
        )

    return write


def in_four_bits(source: str) -> Writer:
    def write(path: pathlib.Path) -> None:
        from onnxruntime.quantization import matmul_nbits_quantizer as nbits

        original = str(file_of(source, path.parent))
        job = nbits.MatMulNBitsQuantizer(
            original, block_size=32, is_symmetric=True, accuracy_level=4
        )
        job.process()
        job.model.save_model_to_file(str(path))

    return write


def _writer(name: str) -> Writer:
    minilm = "Xenova/all-MiniLM-L6-v2"
    voice = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
    writers = {
        "resnet18": image_network("resnet18.a1_in1k", dynamo=True, any_batch=True),
        "resnet50": image_network("resnet50.a1_in1k"),
        "resnet50_int8": calibrated("resnet50"),
        "mobilenetv3": image_network("mobilenetv3_large_100"),
        "mobilenetv3_int8": calibrated("mobilenetv3"),
        "efficientnet": image_network("efficientnet_b0", dynamo=True),
        "vit": image_network("vit_small_patch16_224", dynamo=True),
        "minilm": downloaded(minilm, "onnx/model.onnx"),
        "minilm_int8": downloaded(minilm, "onnx/model_quantized.onnx"),
        "whisper_encoder": transformer(
            "openai/whisper-tiny", "automatic-speech-recognition", "encoder_model"
        ),
        "smollm2": transformer("HuggingFaceTB/SmolLM2-135M-Instruct", "text-generation-with-past"),
        "smollm2_int4": in_four_bits("smollm2"),
        "piper": downloaded("rhasspy/piper-voices", voice),
    }
    return writers.get(name) or image_network(name)


def file_of(name: str, folder: pathlib.Path) -> pathlib.Path:
    """Makes the file unless it is there. Any name that is not the suite's is one of timm's."""
    path = folder / f"{name}.onnx"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        _writer(name)(path)
    return path
