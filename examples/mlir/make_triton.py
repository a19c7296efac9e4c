"""Compiles one kernel for an A100, which needs no GPU: make_triton.py aligned|odd 2> FILE.log

Needs `pip install triton==3.9.0`. Triton treats a length that 16 divides as a special case.
"""

import os
import sys

os.environ.update(MLIR_ENABLE_DUMP="1", TRITON_ALWAYS_COMPILE="1", TRITON_DEFAULT_FP_FUSION="1")

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget


@triton.jit  # type: ignore[untyped-decorator]
def double_rows(source, target, stride, width: tl.constexpr):  # type: ignore[no-untyped-def]
    at = tl.program_id(0) * stride + tl.arange(0, width)
    tl.store(target + at, 2 * tl.load(source + at))


if __name__ == "__main__":
    divisible = [0, 1, 2] if sys.argv[1] == "aligned" else [0, 1]
    kernel = triton.compiler.ASTSource(
        double_rows,
        {"source": "*fp32", "target": "*fp32", "stride": "i32", "width": "constexpr"},
        constexprs={"width": 512},
        attrs={(i,): [["tt.divisibility", 16]] for i in divisible},
    )
    triton.compile(kernel, target=GPUTarget("cuda", 80, 32))
