import after from '../../../examples/dumps/after.json?raw';
import before from '../../../examples/dumps/before.json?raw';
import recursive from '../../../examples/dumps/recursive.json?raw';
import { Icon } from '../../components/Icon.js';
import { openFiles } from '../../state/files.js';
import { navigate } from '../../state/route.js';

const EXAMPLES = [
  {
    view: 'diff',
    title: 'A changed kernel',
    text: 'A perceptron before and after one constant was edited.',
    files: { 'before.json': before, 'after.json': after },
  },
  {
    view: 'graph',
    title: 'Recursion',
    text: 'A call graph with mutual and self recursion.',
    files: { 'recursive.json': recursive },
  },
  {
    view: 'functions',
    title: 'Inside a module',
    text: 'Functions as TVMScript, and the node behind each token.',
    files: { 'before.json': before },
  },
  {
    view: 'inspector',
    title: 'Every node',
    text: 'The whole IR as a tree, with search by name or type.',
    files: { 'before.json': before },
  },
  {
    view: 'stripes',
    title: 'A tiling',
    text: 'How a StripeConfig cuts a tensor into stripes.',
    files: {},
  },
] as const;

async function open({ view, files }: (typeof EXAMPLES)[number]): Promise<void> {
  const dumps = Object.entries<string>(files).map(([name, text]) => ({
    name,
    blob: new Blob([text]),
  }));
  if (dumps.length === 0 || (await openFiles(dumps))) navigate(view);
}

export function Examples() {
  return (
    <div class="start-examples">
      {EXAMPLES.map((example) => (
        <button key={example.view} data-example={example.view} onClick={() => void open(example)}>
          <Icon name={example.view} />
          <strong>{example.title}</strong>
          <span class="muted">{example.text}</span>
        </button>
      ))}
    </div>
  );
}
