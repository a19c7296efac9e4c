"""Prints [{name, dump, script}] for TIR programs that cover each construct of the printer."""

import json
import sys
from collections.abc import Iterator
from typing import Any

import tvm
from tvm import te, tirx
from tvm.script import from_source

SCHEDULABLE = {
    "blocks": """
def f(A: T.Buffer((8, 16), "float32"), B: T.Buffer((8,), "float16")):
    T.func_attr({"tirx.noalias": True, "note": [1, "two"]})
    C = T.sblock_alloc_buffer((8,), scope="shared")
    for i, k in T.grid(8, 16):
        with T.sblock("sum"):
            vi, vk = T.axis.remap("SR", [i, k])
            T.sblock_attr({"b": 1, "a": "x"})
            with T.init():
                C[vi] = T.float32(0)
            C[vi] = C[vi] + A[vi, vk] * T.float32(0.1)
    for i in T.thread_binding(5, thread="blockIdx.x"):
        for j in T.unroll(2):
            with T.sblock("narrow"):
                v = T.axis.spatial(8, i * 2 + j)
                w = T.axis.opaque((1, 4), 1)
                T.where(i * 2 + j < 8)
                B[v] = T.Cast("float16", T.max(C[v], T.exp(C[w])))
""",
    "matched buffers": """
def f(A: T.Buffer((32, 32), "int8")):
    for i in range(2):
        with T.sblock("tile"):
            v = T.axis.spatial(2, i)
            T.reads()
            T.writes(A[v * 16 : v * 16 + 16, 0:16])
            M_s0 = T.int32()
            M = T.match_buffer(
                A[v * 16 : v * 16 + 16, 0:16], (16, 16), "int8", strides=(M_s0, 1), offset_factor=4
            )
            T.evaluate(T.call_extern("int32", "fill", M.data, M.elem_offset, M_s0))
""",
    "loops": """
def f(A: T.Buffer((64,), "int32"), n: T.int32):
    for i in range(2, 10):
        for j in range(i):
            A[i] = j
    for i in T.parallel(n, n + 4):
        for j in T.vectorized(4):
            A[i + j] = 0
    for i in T.serial(4, annotations={"stage": [0, 1]}):
        A[i] = 1
    for i in range(0, 16, 4):
        A[i] = 2
    while A[0] < n:
        A[0] = A[0] + 1
""",
    "operators": """
def f(A: T.Buffer((8,), "int32"), F: T.Buffer((8,), "float32"), a: T.int32, b: T.int32):
    A[0] = (a + b) * (a - (b - 1)) // 3 % b
    A[1] = T.Add(a, 0) + T.Mul(2, 3) + T.Div(a, b) + T.truncmod(a, b) + T.min(a, b)
    A[2] = (a << 2 | b >> a) & (a ^ ~b)
    A[3] = T.Select(a < b and (a != 2 or not b >= 3), a, -1)
    F[0] = T.if_then_else(a == b, F[1] / F[2], T.float32(1e-7))
    F[T.Ramp(a, 1, 4)] = T.Broadcast(F[3], 4)
    F[T.Ramp(0, 2, 4)] = F[T.Ramp(b, 1, 4)]
    A[4] = T.reinterpret("int32", F[4]) + T.Cast("int32", T.int64(5) * T.Cast("int64", a))
""",
    "statements": """
def f(A: T.Buffer((8,), "float32"), p: T.handle("int8", "global"), n: T.int32) -> T.int32:
    assert n > 0, "empty"
    x: T.let[T.int32] = n * 2
    if x < 4:
        A[0] = T.float32(1)
    else:
        with T.attr(n, "pragma_note", 1):
            A[1] = T.float32(2)
    T.evaluate(0)
    T.call_packed("log", p, x)
    return x
""",
    "threads and allocations": """
def f(A: T.Buffer((4, 32), "float32")):
    T.func_attr({"target": T.target({"kind": "c"}, host={"kind": "c"})})
    flat = T.decl_buffer((128,), "float32", data=A.data)
    with T.launch_thread("blockIdx.x", 4) as bx:
        tx = T.launch_thread("threadIdx.x", 32)
        S = T.alloc_buffer((32,), "float32", scope="shared")
        L = T.alloc_buffer((2,), "int8", scope="local")
        G = T.alloc_buffer((2, 2), "float32", scope="shared.dyn")
        S[tx] = flat[bx * 32 + tx] + T.Cast("float32", L[0]) + G[0, 1]
    ty = T.env_thread("threadIdx.y")
    with T.launch_thread(ty, 2):
        flat[ty] = T.float32(0)
    with T.launch_thread(ty, 2):
        flat[ty + 2] = T.float32(0)
""",
    "symbolic shapes": """
def f(a: T.handle, b: T.handle):
    n = T.int64()
    m = T.int32()
    A = T.match_buffer(a, (n, n * T.int64(2)), "float32")
    B = T.match_buffer(b, (m, m), "float32")
    for i in range(n):
        A[i, i] = B[0, m - 1]
""",
}

TILED = {
    "scalars and layouts": """
def f(A: T.Buffer((8, 8), "float32")):
    count: T.int32 = 0
    count = count + 1
    R = T.alloc_buffer(
        (32, 2), "float32", scope="local", layout=T.TileLayout(T.S[(32, 2) : (1 @ Axis.laneid, 1)])
    )
    own = R.local(2)
    wide = A.view(4, 16)
    own[0] = wide[count, 0]
""",
}


def programs() -> Iterator[tuple[str, Any]]:
    for name, source in SCHEDULABLE.items():
        yield name, from_source("@T.prim_func(s_tir=True)" + source)
    for name, source in TILED.items():
        yield name, from_source("@T.prim_func(private=True)" + source)
    yield "index map", tirx.IndexMap.from_func(lambda i, j: (j // 4, i, j % 4), index_dtype="int32")
    k = te.reduce_axis((0, 4), "k")
    yield "reducer", te.sum(k.var, axis=k).combiner
    x, y = tirx.Var("x", "int32"), tirx.Var("y", "int32")
    yield "free variables", tirx.Evaluate(tirx.Let(y, x + 1, y * y))


def script_of(program: Any) -> str:
    """Some types have no script method, and print as a script instead."""
    return str(program.script() if hasattr(program, "script") else program)


json.dump(
    [
        {"name": name, "dump": tvm.ir.save_json(program), "script": script_of(program)}
        for name, program in programs()
    ],
    sys.stdout,
)
