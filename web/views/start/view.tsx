import './start.css';
import { FilePicker } from '../../components/FilePicker.js';
import type { View } from '../../shell/views.js';
import { Examples } from './Examples.js';
import { FileSlot } from './FileSlot.js';

function Start() {
  return (
    <div class="start">
      <div>
        <h2>See what changed between two IR dumps</h2>
        <p class="muted">
          Drop or paste TVM dumps (JSON or TVMScript) or MLIR anywhere on this page. Two open as a
          structural diff, and one as its call graph and functions. A folder of dumps or a log opens
          as a grid of its passes, and two of them show where the runs part. MetaSchedule databases
          open as a list of their workloads.
        </p>
        <div class="start-slots">
          <FileSlot side={0} />
          <FileSlot side={1} />
        </div>
        <p class="start-folder">
          <FilePicker folder>Choose a folder…</FilePicker>
        </p>
        <h3>Examples</h3>
        <Examples />
        <h3>Make a dump</h3>
        <pre>{'Path("before.json").write_text(tvm.ir.save_json(mod))'}</pre>
        <p class="muted">
          JSON holds everything. Text leaves some of the IR out, so its diff is approximate:
        </p>
        <pre>{'Path("before.py").write_text(mod.script())'}</pre>
      </div>
    </div>
  );
}

export const view: View = { title: 'Start', order: 0, needs: 0, Component: Start };
