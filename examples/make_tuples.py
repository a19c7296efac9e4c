"""Prints the JSON of a Relax function that passes tensors around in nested tuples."""

import tvm
from tvm import relax
from tvm.script import relax as R  # noqa: N812


def build() -> object:
    image = R.Tensor((1, 3, 8, 8), "float32")
    x, y = relax.Var("x", image), relax.Var("y", image)
    builder = relax.BlockBuilder()
    with builder.function("main", [x, y]):
        turned = builder.emit(relax.op.permute_dims(x, [0, 2, 3, 1]), "turned")
        pair = builder.emit(relax.Tuple([turned, y]), "pair")
        state = builder.emit(relax.Tuple([x, pair]), "state")
        inner = builder.emit(relax.TupleGetItem(state, 1), "inner")
        first = builder.emit(relax.TupleGetItem(inner, 0), "first")
        active = builder.emit(relax.op.nn.relu(first), "active")
        builder.emit_func_output(relax.Tuple([active, state]))
    return builder.get()["main"]


if __name__ == "__main__":
    print(tvm.ir.save_json(build()))
