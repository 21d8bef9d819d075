/** My games: the saved games and scores, with import, export and deletion. */

import { useState } from 'preact/hooks';
import { api } from '../../api/client';
import type { Library, Summary } from '../../api/types';
import { explain, useLoaded } from '../../app/loading';
import { usePreferences, useWords } from '../../app/preferences';
import { go } from '../../app/routes';
import { gameTitle, levelName } from '../../i18n/describe';
import { Button, ConfirmDialog, Dialog, DownloadButton, LinkButton } from '../../ui/controls';
import { PRESETS } from '../../ui/drawing';
import { GameLink, MyRooms, when } from '../../ui/game-list';
import { LoadingScreen, Page, Title } from '../../ui/page';

function ImportDialog({ onClose }: { onClose: () => void }) {
  const words = useWords();
  const { library } = words;
  const [busy, setBusy] = useState(false);
  const [report, setReport] = useState({ count: 0, known: 0, problems: [] as string[] });

  async function submit(form: HTMLFormElement) {
    const data = new FormData(form);
    const file = data.get('file') as File;
    const record = file.name ? file : new Blob([String(data.get('text'))]);
    setBusy(true);
    try {
      const { games, known, problems } = await api.import(record, String(data.get('game')));
      if (problems.length > 0 || known > 0) {
        setReport({ count: games.length - known, known, problems });
        if (games.length > 0) form.reset();
      } else if (games.length === 1 && games[0]) go({ page: 'game', id: games[0].id });
      else onClose();
    } catch (failure) {
      setReport({ count: 0, known: 0, problems: [explain(failure, words)] });
    }
    setBusy(false);
  }

  return (
    <Dialog title={library.importTitle} onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy) void submit(event.currentTarget);
        }}
      >
        <label class="field">
          {library.file}
          <input type="file" name="file" />
        </label>
        <label class="field">
          {library.paste}
          <textarea name="text" rows={4} spellcheck={false} placeholder="1. r1 b3 2. r1 U" />
        </label>
        <label class="field">
          {library.which}
          <select name="game">
            {PRESETS.map((preset) => (
              <option key={preset} value={preset}>
                {gameTitle(words, preset)}
              </option>
            ))}
          </select>
        </label>
        <div class="stack" role="alert">
          {report.count > 0 && <p>{library.imported(report.count)}</p>}
          {report.known > 0 && <p>{library.known(report.known)}</p>}
          {report.problems.map((problem) => (
            <p key={problem} class="problem">
              {problem}
            </p>
          ))}
        </div>
        <button type="submit" class="button primary" aria-disabled={busy}>
          {library.import}
        </button>
      </form>
    </Dialog>
  );
}

const PAGE = 30;

async function loadPages(pages: number): Promise<Library> {
  const library = await api.library(0, PAGE);
  for (let page = 1; page < pages; page++) {
    library.games.push(...(await api.library(page * PAGE, PAGE)).games);
  }
  return library;
}

function Scores({ scores }: Pick<Library, 'scores'>) {
  const words = useWords();
  const { library } = words;
  const played = scores.filter((score) => score.wins + score.draws + score.losses > 0);
  if (played.length === 0) return null;
  return (
    <div class="card">
      <table class="scores">
        <caption>{library.scores}</caption>
        <thead>
          <tr>
            {[library.level, library.wins, library.draws, library.losses].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {played.map((score) => (
            <tr key={score.level}>
              <th scope="row">{levelName(words, score.level)}</th>
              <td>{score.wins}</td>
              <td>{score.draws}</td>
              <td>{score.losses}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="soft scores-note">{library.scoresNote}</p>
    </div>
  );
}

export function LibraryScreen() {
  const { words, language } = usePreferences();
  const [pages, setPages] = useState(1);
  const [dialog, setDialog] = useState<'import' | Summary | null>(null);
  const loaded = useLoaded(() => loadPages(pages), String(pages));
  if (!loaded.value) return <LoadingScreen {...loaded} />;
  const { games, scores, total } = loaded.value;
  const close = () => {
    setDialog(null);
    loaded.reload();
  };
  return (
    <Page kind="narrow">
      <div class="spread">
        <Title>{words.library.title}</Title>
        <div class="row">
          <LinkButton icon="link" to={{ page: 'paste' }}>
            {words.byLink.paste}
          </LinkButton>
          <Button icon="upload" onClick={() => setDialog('import')}>
            {words.library.import}
          </Button>
          {total > 0 && (
            <DownloadButton path={api.exportPath}>{words.library.export}</DownloadButton>
          )}
        </div>
      </div>
      <MyRooms all onClosed={loaded.reload} />
      <Scores scores={scores} />
      {total === 0 ? (
        <div class="card empty">
          <p>{words.library.none}</p>
          <LinkButton kind="primary" to={{ page: 'home' }}>
            {words.play.newGame}
          </LinkButton>
        </div>
      ) : (
        <ul class="card list">
          {games.map((game) => (
            <li key={game.id} class="saved">
              <GameLink game={game} />
              <Button
                kind="quiet"
                icon="bin"
                label={words.library.remove(
                  `${gameTitle(words, game.board.preset)}, ${when(game.updated, language)}`,
                )}
                onClick={() => setDialog(game)}
              />
            </li>
          ))}
        </ul>
      )}
      {games.length < total && (
        <Button onClick={() => setPages(pages + 1)}>{words.library.showMore}</Button>
      )}
      {dialog === 'import' ? (
        <ImportDialog onClose={close} />
      ) : (
        dialog && (
          <ConfirmDialog
            title={words.library.removeAsk}
            confirm={words.library.removeYes}
            action={() => api.remove(dialog.id)}
            onClose={close}
          >
            <div class="saved" inert>
              <GameLink game={dialog} />
            </div>
          </ConfirmDialog>
        )
      )}
    </Page>
  );
}
