"""Prints some inputs, and the tuples that TVM's own constructors make of them."""

import json

import tvm
from tvm import relax


def main() -> None:
    old = tvm.__version__.startswith("0.25")
    tensor = relax.TensorStructInfo if old else relax.TensorType
    tuple_type = relax.TupleStructInfo if old else tvm.ir.TupleType
    a, b = tensor(ndim=1, dtype="float32"), tensor(ndim=2, dtype="int32")
    t = relax.Var("t", tuple_type([a, tuple_type([a, b])]))
    x, untyped = relax.Var("x", b), relax.Var("untyped")
    item, pack = relax.TupleGetItem, relax.Tuple
    inner = item(t, 1)
    built = [
        item(inner, 1),
        pack([item(t, 0), pack([item(inner, 0), x])]),
        pack([x, inner]),
        t,
        pack([item(t, 0)]),
        pack([pack([]), pack([x, untyped])]),
        tuple_type([a, tuple_type([a, a])]),
    ]
    inputs = [t, x, untyped]
    print(json.dumps([tvm.ir.save_json(inputs), tvm.ir.save_json([inputs, built])]))


if __name__ == "__main__":
    main()
