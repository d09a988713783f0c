"""Writes a few valid inputs for each target, so that fuzzing starts inside the formats: seed.py CORPUS"""

import json
import struct
import sys
from pathlib import Path


def gguf(order: str) -> bytes:
    def text(value: str) -> bytes:
        return struct.pack(f"{order}Q", len(value)) + value.encode()

    keys = [
        text("general.architecture") + struct.pack(f"{order}I", 8) + text("llama"),
        text("general.file_type") + struct.pack(f"{order}II", 4, 15),
        text("llama.context_length") + struct.pack(f"{order}II", 4, 4096),
        text("tokenizer.ggml.tokens") + struct.pack(f"{order}IIQ", 9, 8, 3) + text("a") + text("bc") + text(""),
        text("nested") + struct.pack(f"{order}IIQIQH", 9, 9, 1, 2, 1, 5),
    ]
    tensor = text("token_embd.weight") + struct.pack(f"{order}IQQIQ", 2, 32, 3, 12, 0)
    return b"GGUF" + struct.pack(f"{order}IQQ", 3, 1, len(keys)) + b"".join(keys) + tensor


def encode(value: object) -> bytes:
    return json.dumps(value).encode()


CONFIG = {
    "model_type": "llama",
    "architectures": ["LlamaForCausalLM"],
    "text_config": {"max_position_embeddings": 4096},
    "quantization_config": {"quant_method": "awq", "bits": 4, "load_in_4bit": True},
}
ENTRY = {"size": 1, "blob_id": "a" * 40, "lfs_sha256": "b" * 64, "lfs_size": 9, "xet_hash": "c" * 64}
PARTIAL = {
    "format_version": 1,
    "partial": "3b18e512dba79e4c8300dd08aeb37f8e728b8dad.0123abcd.ranges.part",
    "commit": "a" * 40,
    "path": "file",
    "size": 12,
}
DOWNLOAD = {
    "format_version": 1,
    "repo": "models--acme--tiny",
    "ref_name": "main",
    "ref_was": "a" * 40,
    "files": [
        {"path": "config.json", "size": 2, "etag": "e", "xet_hash": None, "stays_in_repo": False},
        {"path": "sub/model.bin", "size": 9, "etag": "c" * 64, "xet_hash": "d" * 64, "stays_in_repo": True},
    ],
}
SEEDS = {
    "gguf": [gguf("<"), gguf(">")],
    "safetensors": [
        b"\0" + encode({"__metadata__": {"format": "mlx"}, "w": {"dtype": "F16", "shape": [2, 3]}}),
        b"\1" + encode(CONFIG),
        b"\2" + encode({"weight_map": {"a": "model-00001-of-00001.safetensors", "b": "extra.safetensors"}}),
        b"\3" + encode({"_class_name": "Pipeline", "unet": ["diffusers", "UNet"], "tokenizer": ["t", "T5Tokenizer"]}),
    ],
    "new_version": [
        b"\0" + gguf("<"),
        b"\0GGUF" + struct.pack("<IQQQcIQIQ", 3, 1, 0, 1, b"w", 1, 1_000_000, 0, 0),
        b"\1" + encode({"w": {"dtype": "F32", "shape": [1_000_000], "data_offsets": [8, 4_000_008]}}),
    ],
    "model_names": [
        b"hf.co/acme/tiny:q4_k_m@dev\nm-Q4_K_M.gguf\nm-UD-Q4_K_M.gguf\nQ8_0/m-Q8_0-00001-of-00002.gguf\nmmproj-F16.gguf",
        b"llama-cli -hf acme/tiny:latest\nmodel.safetensors\nconfig.json\nmodules.json\n1_Pooling/config.json",
        b"https://huggingface.co/acme/tiny/blob/main/a%20b.gguf?x#y\nonnx/model.onnx\nonnx/model.onnx_data\na b.gguf",
        b"model/acme/tiny:coreml\nA.mlpackage/Manifest.json\nB.mlmodelc/coremldata.bin\nconsolidated.00.pth",
        b"hf://acme/tiny\nmodel_index.json\nvae/model.fp16-00001-of-00002.safetensors\nvae/pytorch_model.bin",
    ],
    "tree": [encode({"format_version": 1, "files": {"a/\u00e9.bin": ENTRY, "b": {"size": 0, "blob_id": "e"}}})],
    "range_record": [
        encode(PARTIAL | {"ranges": ranges, "copied": [[2, 5]]})
        for ranges in ([[0, 2], [5, 9]], [[7, 2**64 - 1]], None)
    ],
    "download_record": [encode(DOWNLOAD | {"commit": digit * 40}) for digit in "ab"],
    "manifest": [b"models--acme--tiny/blobs/" + b"a" * 64 + b"\r\ndatasets--b\\blobs\\e\n"],
}

for target, seeds in SEEDS.items():
    folder = Path(sys.argv[1]) / target
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / f"seed-{number}").write_bytes(seed)
