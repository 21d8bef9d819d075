/** Which toy is on the table, and how it is being played. */
import { useState } from 'preact/hooks';
import { api } from '../api/client';
import type { Game } from '../api/types';
import { explain, useLoaded } from '../api/use-loaded';
import { gameTitle } from '../i18n/describe';
import { useWords } from '../preferences';
import { COVERS } from '../screens/covers';
import { Options } from '../setup/options';
import { planFor, request } from '../setup/plan';
import { Swatches } from '../setup/seats';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import type { Editor } from './use-editor';
import { useEditorWords } from './words';
import { seatCount, withPlayers } from './work';

const PLAYERS = [2, 3, 4, 5, 6];

interface DialogProps {
  readonly editor: Editor;
  readonly onClose: () => void;
}

function OptionsForm({ editor, sample, onClose }: DialogProps & { sample: Game }) {
  const words = useWords();
  const own = useEditorWords();
  const [plan, setPlan] = useState(() => planFor(sample, null));
  const [problem, setProblem] = useState('');
  const shared = { plan, cage: sample.board.family === 'cage', onChange: setPlan };
  const apply = () =>
    editor
      .changeGame(request(plan, sample).source)
      .then(onClose, (failure) => setProblem(explain(failure, words)));
  return (
    <div class="stack setup">
      {plan.seats.map((_, index) => (
        <div key={index} class="spread">
          {words.player(index + 1)}
          <Swatches {...shared} index={index} />
        </div>
      ))}
      <Options {...shared} />
      <p class="problem" role="alert">
        {problem}
      </p>
      <Button kind="primary" onClick={apply}>
        {own.apply}
      </Button>
    </div>
  );
}

function OptionsDialog(props: DialogProps) {
  const { game, colours } = props.editor.source;
  const { value: sample, problem } = useLoaded(() => api.look({ game, colours }));
  return (
    <Dialog title={useEditorWords().options} onClose={props.onClose}>
      {sample ? <OptionsForm {...props} sample={sample} /> : <p class="problem">{problem}</p>}
    </Dialog>
  );
}

export function GameChoice({ editor }: { editor: Editor }) {
  const words = useWords();
  const own = useEditorWords();
  const [choosing, setChoosing] = useState(false);
  const { board } = editor.work;
  const players = seatCount(board);
  const change = (game: string) => editor.changeGame({ game }).catch(editor.fail);
  return (
    <div class="which">
      <select
        aria-label={own.game}
        value={board.preset}
        onChange={(event) => change(`${event.currentTarget.value}:players=${players}`)}
      >
        {Object.keys(COVERS).map((preset) => (
          <option key={preset} value={preset}>
            {gameTitle(words, preset)}
          </option>
        ))}
      </select>
      <select
        aria-label={words.setup.players}
        value={players}
        onChange={(event) => change(withPlayers(board, Number(event.currentTarget.value)))}
      >
        {PLAYERS.map((count) => (
          <option key={count} value={count}>
            {own.players(count)}
          </option>
        ))}
      </select>
      <Button onClick={() => setChoosing(true)}>{own.colours}</Button>
      {choosing && <OptionsDialog editor={editor} onClose={() => setChoosing(false)} />}
    </div>
  );
}
