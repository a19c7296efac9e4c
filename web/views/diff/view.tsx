import { useEffect } from 'preact/hooks';
import { ExplicitSwitch, Switch } from '../../components/Switch.js';
import { counted } from '../../components/counted.js';
import { DockedNode } from '../../components/node/NodePanel.js';
import { Await, useQuery } from '../../components/query.js';
import type { View } from '../../shell/views.js';
import { hrefOf, route, useParams } from '../../state/route.js';
import { useSession } from '../../state/session.js';
import { ChangeList } from './ChangeList.js';
import { SideBySide } from './SideBySide.js';
import { differ } from './remote.js';
import { selectChange, selectionOf, titleOf } from './selection.js';
import type { ChangeSummary, DiffSummary } from './summary.js';
import './diff.css';

const STEPS: Partial<Record<string, number>> = { n: 1, j: 1, p: -1, k: -1 };
const APPROXIMATE =
  'Approximate: the files were compared as TVMScript, so what it does not show was not compared.';
const COARSE =
  'Coarse: parts of this function were too unlike to align, so their statements are paired by position.';

function step(summary: DiffSummary, by: number): void {
  const { length } = summary.changes;
  const { change } = selectionOf(summary, route.value.params);
  selectChange(change < 0 ? 0 : (change + by + length) % length);
}

function useStepKeys(summary: DiffSummary): void {
  useEffect(() => {
    const onKeyDown = ({ key, target, altKey, ctrlKey, metaKey }: KeyboardEvent) => {
      const by = STEPS[key];
      const isTyping = (target as Element).matches('input:not([type=checkbox]), textarea, select');
      if (by !== undefined && !isTyping && !altKey && !ctrlKey && !metaKey) step(summary, by);
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [summary]);
}

function Equal({ summary: { approximate, functions } }: { summary: DiffSummary }) {
  const { files } = useSession();
  const count = functions.filter(({ names }) => names[0] !== null).length;
  return (
    <div class="empty diff-equal" role="status">
      <span aria-hidden="true">=</span>
      <h2>{approximate ? 'No changes in the text' : 'Structurally equal'}</h2>
      <p>
        <bdi>{files[0].name}</bdi> and <bdi>{files[1].name}</bdi> match
        {count > 1 && ` in all ${count} functions`}, under the switches below. The names of
        variables do not count.
      </p>
      {approximate && <p>{APPROXIMATE}</p>}
      <a href={hrefOf('functions')}>Read the functions</a>
    </div>
  );
}

function Reason({
  change,
  consequence,
}: {
  change: ChangeSummary | undefined;
  consequence: number;
}) {
  const shown = consequence < 0 ? change : change?.consequences[consequence];
  return (
    <p class="diff-reason" role="status" tabIndex={0}>
      {shown ? (
        <>
          <b>{shown.kind}:</b> {shown.reason}
        </>
      ) : (
        'This function has no changes.'
      )}
      {change?.hidden && (
        <span class="diff-hidden">
          {' '}
          ◌ Hidden: TVMScript does not show this
          {change.needsExplicit ? ', so the text below spells it out.' : '.'}
        </span>
      )}
    </p>
  );
}

function Changes({ summary, isStale }: { summary: DiffSummary; isStale: boolean }) {
  const { changes, functions, approximate } = summary;
  const params = useParams();
  const selection = selectionOf(summary, params);
  const { pair } = selection;
  const change = selection.change < 0 ? undefined : changes[selection.change];
  const explicit = params.explicit !== undefined || change?.needsExplicit === true;
  const text = useQuery(
    () => (isStale ? undefined : differ.text(pair, explicit)),
    [pair, explicit, isStale],
  );
  useStepKeys(summary);
  const touched = functions.filter(
    ({ changeCount, names }) => changeCount > 0 && names.some((name) => name !== null),
  );
  const named = functions.filter(({ names }) => names.some((name) => name !== null));
  return (
    <div class="split" aria-busy={isStale || text.pending}>
      <div class="split-side">
        <div class="toolbar diff-total">
          <h2>{counted(changes.length, 'change')}</h2>
          {touched.length > 0 && (
            <span class="muted">
              in {touched.length < named.length && `${touched.length} of `}
              {counted(named.length, 'function')}
            </span>
          )}
        </div>
        <ChangeList summary={summary} selection={selection} />
      </div>
      <div class="split-main">
        <div class="toolbar">
          <h2 class="code-title">{titleOf(functions[pair])}</h2>
          <span class="spacer" />
          <Switch param="unfolded" label="All lines" title="Unfold the unchanged lines" />
          {!approximate && <ExplicitSwitch />}
          <button aria-keyshortcuts="p" onClick={() => step(summary, -1)}>
            Previous <kbd aria-hidden="true">p</kbd>
          </button>
          <span class="diff-position">
            {change ? selection.change + 1 : '–'} / {changes.length}
          </span>
          <button aria-keyshortcuts="n" onClick={() => step(summary, 1)}>
            Next <kbd aria-hidden="true">n</kbd>
          </button>
        </div>
        {approximate && <p class="diff-note">{APPROXIMATE}</p>}
        {functions[pair].isCoarse && <p class="diff-note">{COARSE}</p>}
        <Reason change={change} consequence={selection.consequence} />
        <Await query={isStale ? { ...text, pending: true } : text}>
          {(data) => (
            <SideBySide
              key={`${data.pair} ${data.explicit}`}
              text={data}
              position={change && !text.pending ? change.position : -1}
              consequence={selection.consequence}
            />
          )}
        </Await>
        <DockedNode />
      </div>
    </div>
  );
}

function Component() {
  const query = useQuery(() => differ.summary());
  return (
    <Await query={query}>
      {(summary) =>
        summary.changes.length === 0 ? (
          <Equal summary={summary} />
        ) : (
          <Changes summary={summary} isStale={query.pending} />
        )
      }
    </Await>
  );
}

export const view: View = { title: 'Diff', order: 10, needs: 2, Component };
