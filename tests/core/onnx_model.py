"""`onnx_model.py make FOLDER DATA_NAME` writes a model with external data. `load MODEL...` runs each."""

import sys

import numpy as np

if sys.argv[1] == "make":
    import onnx
    from onnx import TensorProto, helper, numpy_helper

    weights = numpy_helper.from_array(np.full((200, 200), 2, dtype=np.float32), "w")
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, 200]) for name in "xy")
    graph = helper.make_graph([helper.make_node("MatMul", ["x", "w"], ["y"])], "g", [x], [y], [weights])
    # The padding makes the model itself large enough to be shared.
    model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)], doc_string="-" * 40000)
    onnx.save_model(model, f"{sys.argv[2]}/model.onnx", save_as_external_data=True, location=sys.argv[3])
else:
    import onnxruntime

    for path in sys.argv[2:]:
        try:
            print(onnxruntime.InferenceSession(path).run(None, {"x": np.ones((1, 200), dtype=np.float32)})[0][0][0])
        except onnxruntime.capi.onnxruntime_pybind11_state.Fail:
            print("refused")
