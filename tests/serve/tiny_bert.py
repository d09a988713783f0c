"""`tiny_bert.py FOLDER` writes an embedding model, 64 wide, in the layout that transformers.js loads."""

import json
import sys
from pathlib import Path

import numpy
import onnx
from onnx import TensorProto, helper, numpy_helper

WIDTH, ROWS = 64, 4096
folder = Path(sys.argv[1])
(folder / "onnx").mkdir(parents=True)

table = numpy_helper.from_array(numpy.random.default_rng(0).random((ROWS, WIDTH), dtype=numpy.float32), "table")
ids = helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["batch", "length"])
state = helper.make_tensor_value_info("last_hidden_state", TensorProto.FLOAT, ["batch", "length", WIDTH])
lookup = helper.make_node("Gather", ["table", "input_ids"], ["last_hidden_state"])
graph = helper.make_graph([lookup], "embed", [ids], [state], [table])
onnx.save_model(
    helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)]), folder / "onnx/model.onnx"
)

words = {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "vocab": {"[UNK]": 0, "hi": 1}}
steps = dict.fromkeys(["normalizer", "post_processor", "decoder"]) | {"pre_tokenizer": {"type": "BertPreTokenizer"}}
for name, content in {
    "config.json": {"model_type": "bert", "hidden_size": WIDTH},
    "tokenizer_config.json": {"tokenizer_class": "BertTokenizer", "unk_token": "[UNK]", "pad_token": "[UNK]"},
    "tokenizer.json": {"added_tokens": [], "model": words, **steps},
}.items():
    (folder / name).write_text(json.dumps(content))
