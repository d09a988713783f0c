"""Writes models with PyPI's gguf and safetensors, and prints what their readers say: write_models.py FOLDER"""

import json
import math
import sys
from pathlib import Path

import gguf
import numpy
from safetensors import safe_open
from safetensors.numpy import save_file

top = Path(sys.argv[1])
facts = {}


def write_gguf(name, file_type, tensor_type, **options):
    (top / name).mkdir(parents=True)
    writer = gguf.GGUFWriter(top / name / "model.gguf", "gemma3", **options)
    writer.add_uint32("clip.context_length", 77)
    writer.add_token_list([f"token {number} \u00e9" * (number % 5 + 1) for number in range(9000)])
    writer.add_array("nested", [[1, 2], [3, 4]])
    writer.add_string("long", "x" * 100_000)
    writer.add_context_length(131072)
    if file_type is not None:
        writer.add_file_type(file_type)
    writer.add_tensor("norm", numpy.zeros(64, numpy.float32))
    for layer in range(5):
        data = gguf.quantize(numpy.ones((3, 2 + layer, 64), numpy.float32), tensor_type)
        writer.add_tensor(f"blk.{layer}", data, raw_dtype=tensor_type)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()

    readers = [gguf.GGUFReader(path) for path in sorted((top / name).iterdir())]
    fields = readers[0].fields
    declared = "general.file_type" in fields and gguf.LlamaFileType(fields["general.file_type"].contents())
    facts[name] = [
        "gguf",
        fields["general.architecture"].contents(),
        sum(int(tensor.n_elements) for reader in readers for tensor in reader.tensors),
        fields["gemma3.context_length"].contents(),
        declared.name.split("_", 1)[1] if file_type is not None else readers[0].tensors[1].tensor_type.name,
    ]


def write_safetensors(name, shards, config, expected, metadata):
    (top / name).mkdir(parents=True)
    (top / name / "config.json").write_text(json.dumps(config))
    parameters = 0
    for shard in range(1, shards + 1):
        path = top / name / (f"model-{shard:05}-of-{shards:05}.safetensors" if shards > 1 else "model.safetensors")
        tensors = {'w\u00e9"': numpy.ones((shard, 7, 3), numpy.float16), "scale": numpy.array(1, numpy.float32)}
        save_file(tensors | {"empty": numpy.ones((0, 4), numpy.int8)}, path, metadata)
        with safe_open(path, "numpy") as file:
            names = file.keys()
            parameters += sum(math.prod(file.get_slice(key).get_shape()) for key in names)
    facts[name] = [*expected[:2], parameters, *expected[2:]]


TYPES, FILES = gguf.GGMLQuantizationType, gguf.LlamaFileType
write_gguf("sharded", FILES.MOSTLY_Q8_0, TYPES.Q8_0, split_max_tensors=2)
write_gguf("undeclared", None, TYPES.Q4_0)
write_gguf("big-endian", FILES.ALL_F32, TYPES.F32, endianess=gguf.GGUFEndian.BIG)
write_gguf("newest", FILES.MOSTLY_Q1_0, TYPES.BF16)
PLAIN = {"model_type": "mamba2", "n_positions": 512, "time_step_limit": [0, math.inf]}
write_safetensors("plain", 1, PLAIN, ["safetensors", "mamba2", 512, "F16"], None)
MLX = {"model_type": "llava", "text_config": {"max_position_embeddings": 8192}, "quantization": {"bits": 4}}
write_safetensors("apple", 3, MLX, ["mlx", "llava", 8192, "4-bit"], {"format": "mlx"})
print(json.dumps(facts))
