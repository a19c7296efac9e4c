import after from '../../../examples/dumps/after.json?raw';
import before from '../../../examples/dumps/before.json?raw';
import recursive from '../../../examples/dumps/recursive.json?raw';
import workloads from '../../../examples/dumps/database_workload.json?raw';
import mlirAfter from '../../../examples/mlir/after.mlir?raw';
import mlirBefore from '../../../examples/mlir/before.mlir?raw';
import { Icon, type IconName } from '../../components/Icon.js';
import { inTurn, openFiles, openRuns, withId } from '../../state/files.js';
import { navigate } from '../../state/route.js';

type Texts = Readonly<Record<string, string>>;

const PASSES = import.meta.glob<string>('../../../examples/hunt/dumps/*.json', {
  eager: true,
  query: '?raw',
  import: 'default',
});

const filesOf = (texts: Texts) =>
  Object.entries(texts).map(([path, text]) => ({
    name: path.split('/').at(-1)!,
    blob: new Blob([text]),
  }));

const showing = (view: string, texts: Texts) => () => openFiles(filesOf(texts), { view });

interface Example {
  readonly icon: IconName;
  readonly title: string;
  readonly text: string;
  readonly open: () => Promise<void> | void;
}

const EXAMPLES: Readonly<Record<string, Example>> = {
  diff: {
    icon: 'diff',
    title: 'A changed kernel',
    text: 'A perceptron before and after one constant was edited.',
    open: showing('diff', { 'before.json': before, 'after.json': after }),
  },
  mlir: {
    icon: 'diff',
    title: 'MLIR',
    text: 'Two versions of an MLIR module, compared as IR.',
    open: showing('diff', { 'before.mlir': mlirBefore, 'after.mlir': mlirAfter }),
  },
  passes: {
    icon: 'stripes',
    title: 'Passes',
    text: 'Which pass of a compilation changed which function.',
    open: () => openRuns([{ name: 'dumps', files: filesOf(PASSES).map(withId) }]),
  },
  workloads: {
    icon: 'file',
    title: 'Workloads',
    text: 'The kernels in a MetaSchedule database.',
    open: showing('workloads', { 'database_workload.json': workloads }),
  },
  graph: {
    icon: 'graph',
    title: 'Recursion',
    text: 'A call graph with mutual and self recursion.',
    open: showing('graph', { 'recursive.json': recursive }),
  },
  functions: {
    icon: 'functions',
    title: 'Inside a module',
    text: 'Functions as TVMScript, and the node behind each token.',
    open: showing('functions', { 'before.json': before }),
  },
  inspector: {
    icon: 'inspector',
    title: 'Every node',
    text: 'The whole IR as a tree, with search by name or type.',
    open: showing('inspector', { 'before.json': before }),
  },
  stripes: {
    icon: 'stripes',
    title: 'A tiling',
    text: 'How a StripeConfig cuts a tensor into stripes.',
    open: () => navigate('stripes'),
  },
};

export function Examples() {
  return (
    <div class="start-examples">
      {Object.entries(EXAMPLES).map(([name, { icon, title, text, open }]) => (
        <button key={name} data-example={name} onClick={() => inTurn(open)}>
          <Icon name={icon} />
          <strong>{title}</strong>
          <span class="muted">{text}</span>
        </button>
      ))}
    </div>
  );
}
