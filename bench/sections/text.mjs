import { functions, load } from 'irlens';
import { requireSameResult, timeCall, timeTvm } from '../measure.mjs';

const KERNELS = 200;

/** @param {number} size */
const kernel = (size) => `
    @T.prim_func(private=True, s_tir=True)
    def matmul${size}(A: T.Buffer((${size}, 64), "float32"), B: T.Buffer((64, 32), "float32"), C: T.Buffer((${size}, 32), "float32")):
        for i, j, k in T.grid(${size}, 32, 64):
            with T.sblock("matmul"):
                vi, vj, vk = T.axis.remap("SSR", [i, j, k])
                T.reads(A[vi, vk], B[vk, vj])
                T.writes(C[vi, vj])
                with T.init():
                    C[vi, vj] = T.float32(0.0)
                C[vi, vj] = C[vi, vj] + A[vi, vk] * B[vk, vj]
`;

/**
 * On a script of its own, because TVM cannot read back much of what it prints for real models.
 * @type {import('../measure.mjs').Section}
 */
export function measureText(workload) {
  const kernels = Array.from({ length: KERNELS }, (_, i) => kernel(i + 1));
  const bytes = Buffer.from(`@I.ir_module\nclass Module:${kernels.join('')}`);
  const tvm = timeTvm({ ...workload, dump: { ...workload.dump, bytes } }, 'parse');
  const irlens = timeCall(workload, () => () => functions(load(bytes)).size);
  requireSameResult('number of functions', tvm, irlens);
  return [{ operation: `read TVMScript (${KERNELS} kernels)`, baseline: tvm, irlens }];
}
