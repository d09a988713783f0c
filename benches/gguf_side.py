"""PyPI gguf's side of the benchmark: `write FILE` makes a model with a real vocabulary, and `read FILE` times it."""

import random
import sys
import time

import gguf
import numpy

TOKENS = 150_000


def write(path: str) -> None:
    source = random.Random(0)
    words = ["".join(source.choices("abcdefghijklmnopqrstuvwxyz", k=source.randint(2, 14))) for _ in range(TOKENS)]
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(131072)
    writer.add_token_list(words)
    writer.add_token_types([1] * TOKENS)
    writer.add_token_merges([f"{word[:2]} {word[2:]}" for word in words])
    writer.add_file_type(gguf.LlamaFileType.ALL_F32)
    for index in range(291):
        writer.add_tensor(f"blk.{index}.weight", numpy.zeros((32, 32), numpy.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def read(path: str) -> None:
    start = time.perf_counter_ns()
    parameters = sum(int(tensor.n_elements) for tensor in gguf.GGUFReader(path).tensors)
    print(time.perf_counter_ns() - start, parameters)


{"write": write, "read": read}[sys.argv[1]](sys.argv[2])
