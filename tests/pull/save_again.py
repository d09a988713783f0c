"""Saves a safetensors file again, with other metadata: save_again.py FILE FOLDER SHARDS"""

import sys
from pathlib import Path

from safetensors.numpy import load_file, save_file

tensors, folder, shards = load_file(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])
folder.mkdir()
for index in range(shards):
    name = f"model-{index + 1:05}-of-{shards:05}.safetensors" if shards > 1 else "model.safetensors"
    own = {key: tensors[key] for key in sorted(tensors)[index::shards]}
    save_file(own, folder / name, metadata={"format": "pt", "note": f"in {shards} shards"})
