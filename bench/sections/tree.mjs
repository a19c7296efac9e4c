// A large expression tree, against the libraries that JavaScript authors would otherwise use.
import fastDeepEqual from 'fast-deep-equal';
import { defineNode, fingerprint, structuralEqual } from 'irlens';
import { hash as ohash } from 'ohash';
import { timeCall } from '../measure.mjs';

/** A full binary tree has an odd number of nodes. */
export const TREE_NODES = 200_001;
const OPERATORS = ['add', 'sub', 'mul', 'div', 'min'];

const Literal = defineNode('bench.Literal', { fields: { value: 'use' } });
const Binary = defineNode('bench.Binary', { fields: { op: 'use', a: 'use', b: 'use' } });

/**
 * Balanced, because the other libraries recurse. No node is shared, and no two leaves are equal.
 * @param {(fields: {value: number}) => object} literal
 * @param {(fields: {op: string, a: object, b: object}) => object} binary
 */
function buildTree(literal, binary) {
  /** @type {(index: number) => object} */
  const build = (index) =>
    2 * index + 1 >= TREE_NODES
      ? literal({ value: index })
      : binary({
          op: OPERATORS[index % OPERATORS.length],
          a: build(2 * index + 1),
          b: build(2 * index + 2),
        });
  return build(0);
}

const plainTree = () =>
  buildTree(
    (fields) => fields,
    (fields) => fields,
  );
const nodeTree = () =>
  buildTree(
    (fields) => new Literal(fields),
    (fields) => new Binary(fields),
  );

/** @param {{repetitions: number}} workload */
export function measureTree(workload) {
  /** @type {(build: () => object, equal: (a: object, b: object) => boolean) => import('../measure.mjs').Timing} */
  const timeEqual = (build, equal) => {
    const timing = timeCall(workload, () => {
      const [a, b] = [build(), build()];
      return () => equal(a, b);
    });
    if (timing.result !== true) throw new Error(`${equal.name} finds a tree unequal to its copy`);
    return timing;
  };
  /** @param {(tree: object) => string} hash */
  const timeHash = (hash) =>
    timeCall(workload, () => {
      const tree = plainTree();
      return () => hash(tree);
    });
  /** @param {() => object} build */
  const timeBuild = (build) => timeCall(workload, () => () => typeof build());

  const deepEqual = timeEqual(plainTree, fastDeepEqual);
  return [
    {
      operation: 'equal, defineNode nodes (fast-deep-equal)',
      baseline: deepEqual,
      irlens: timeEqual(nodeTree, structuralEqual),
    },
    {
      operation: 'construct, defineNode nodes (object literals)',
      baseline: timeBuild(plainTree),
      irlens: timeBuild(nodeTree),
    },
    {
      operation: 'fingerprint, plain objects (ohash)',
      baseline: timeHash(ohash),
      irlens: timeHash(fingerprint),
    },
    {
      operation: 'equal, plain objects (fast-deep-equal)',
      baseline: deepEqual,
      irlens: timeEqual(plainTree, structuralEqual),
    },
  ];
}
