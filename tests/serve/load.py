"""`load.py REPO FILE` downloads a repo with huggingface_hub, runs that ONNX model, and prints the width of its output."""

import sys

import huggingface_hub
import numpy
import onnxruntime

repo, name = sys.argv[1:]
folder = huggingface_hub.snapshot_download(repo, allow_patterns=["*.json", name])
assert huggingface_hub.hf_hub_download(repo, "config.json") == f"{folder}/config.json"
assert not huggingface_hub.file_exists(repo, "no-such-file")
session = onnxruntime.InferenceSession(f"{folder}/{name}")
inputs = {node.name: numpy.ones((1, 3), dtype=numpy.int64) for node in session.get_inputs()}
print(session.run(None, inputs)[0].shape[-1])
