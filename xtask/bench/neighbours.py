"""Write the vectors of the text's 100,000 commonest words and word pairs, and an ONNX model that searches them."""

import json

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from scipy.sparse import vstack
from svd import MOST_CONTEXTS, count, numbered_text, reduce

ROWS, DIMS, TOP = 100_000, 128, 10


def main() -> None:
    words, counts, text = numbered_text()
    singles, gap = int((counts >= 3).sum()), len(words)
    singles, columns = min(singles, ROWS // 2), min(singles, MOST_CONTEXTS)
    codes = text.astype("q") * (gap + 1) + np.roll(text, -1)
    pairs, places, seen = np.unique(codes, return_inverse=True, return_counts=True)
    seen[(pairs // (gap + 1) == gap) | (pairs % (gap + 1) == gap)] = 0
    ranks = np.argsort(np.argsort(-seen, kind="stable"))
    doubles = min(ROWS - singles, int((seen > 0).sum()))
    table = vstack([count(text, singles, text, columns), count(ranks[places], doubles, text, columns, width=2)])
    vectors = reduce(table.tocsr(), DIMS).astype("f")
    vectors.tofile("vectors.f32")

    nodes = [
        helper.make_node("MatMul", ["query", "vectors"], ["cosines"]),
        helper.make_node("TopK", ["cosines", "k"], ["scores", "rows"]),
    ]
    constants = [numpy_helper.from_array(vectors.T, "vectors"), numpy_helper.from_array(np.array([TOP]), "k")]
    query = helper.make_tensor_value_info("query", TensorProto.FLOAT, [1, DIMS])
    rows = helper.make_tensor_value_info("rows", TensorProto.INT64, [1, TOP])
    graph = helper.make_graph(nodes, "neighbours", [query], [rows], constants)
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), "neighbours.onnx")
    print(json.dumps({"rows": len(vectors)}))


if __name__ == "__main__":
    main()
