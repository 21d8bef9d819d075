/** Exporting and importing: a file of everything, or records. It loads when first wanted. */

import { useEffect, useRef, useState } from 'preact/hooks';
import { api, call } from '../../api/client';
import type { Schemas } from '../../api/types';
import { explain } from '../../app/loading';
import { CHOICES, usePreferences, useWords } from '../../app/preferences';
import { go } from '../../app/routes';
import { adoptSettings, portableSettings } from '../../app/storage';
import { gameTitle } from '../../i18n/describe';
import { Button, Checkbox, Dialog, DownloadButton } from '../../ui/controls';
import { PRESETS } from '../../ui/drawing';
import { loadProfiles } from '../../ui/profiles';
import { useTransferWords } from './words';

export function ExportDialog({ hasGames, onClose }: { hasGames: boolean; onClose: () => void }) {
  const { library } = useWords();
  const { exporting } = useTransferWords();
  const [booklets, setBooklets] = useState(true);
  const body = { booklets, settings: portableSettings() };
  return (
    <Dialog title={library.export} onClose={onClose}>
      <div>
        <h3>{exporting.all}</h3>
        <p class="soft">{exporting.allMeans}</p>
      </div>
      <Checkbox label={exporting.booklets} checked={booklets} onChange={setBooklets} />
      <DownloadButton kind="primary" path="export/archive" body={body}>
        {exporting.save}
      </DownloadButton>
      {hasGames && (
        <>
          <div>
            <h3>{exporting.records}</h3>
            <p class="soft">{exporting.recordsMeans}</p>
          </div>
          <DownloadButton path={api.exportPath}>{exporting.saveRecords}</DownloadButton>
        </>
      )}
    </Dialog>
  );
}

const KINDS = [
  'profiles',
  'games',
  'results',
  'puzzles',
  'practice',
  'lessons',
  'questions',
  'booklets',
  'settings',
] as const;
const COUNTS = ['added', 'updated', 'known'] as const;

type Report = Omit<Schemas['ArchiveView'], 'settings'> & { settings: Schemas['TallyView'] };

const Problems = ({ problems }: { problems: readonly string[] }) =>
  problems.map((problem) => (
    <p key={problem} class="problem">
      {problem}
    </p>
  ));

function ArchiveReport({ report }: { report: Report }) {
  const own = useTransferWords().report;
  return (
    <>
      <table class="scores">
        <caption>{own.title}</caption>
        <thead>
          <tr>
            <td />
            {COUNTS.map((count) => (
              <th key={count} scope="col">
                {own[count]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {KINDS.map((kind) => (
            <tr key={kind}>
              <th scope="row">{own[kind]}</th>
              {COUNTS.map((count) => (
                <td key={count}>{report[kind][count]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {report.forked > 0 && <p>{own.forked(report.forked)}</p>}
      <Problems problems={report.problems} />
    </>
  );
}

/** A file of everything is a ZIP file, whatever it has been named on its way here. */
const isArchive = async (file: Blob) => (await file.slice(0, 4).text()) === 'PK\x03\x04';

interface ImportProps {
  readonly onClose: () => void;
  /** An import goes on after its dialog has been closed. This is called when such a one ends. */
  readonly onLate: (problems: readonly string[]) => void;
}

export function ImportDialog({ onClose, onLate }: ImportProps) {
  const { words, choose } = usePreferences();
  const own = useTransferWords();
  const [busy, setBusy] = useState(false);
  const [report, setReport] = useState({ count: 0, known: 0, problems: [] as string[] });
  const [archive, setArchive] = useState<Report | null>(null);
  const isClosed = useRef(false);
  useEffect(
    () => () => {
      isClosed.current = true;
    },
    [],
  );

  async function importArchive(file: Blob) {
    const done = await call<Schemas['ArchiveView']>('POST', 'import/archive', file);
    void loadProfiles().catch(() => {});
    const { added, known } = adoptSettings(done.settings);
    for (const key of CHOICES) if (added.includes(key)) choose(key, done.settings[key] ?? '');
    if (isClosed.current) return onLate(done.problems);
    setArchive({ ...done, settings: { added: added.length, updated: 0, known } });
  }

  async function importRecords(form: HTMLFormElement, record: Blob, game: string) {
    const { games, known, problems } = await api.import(record, game);
    if (isClosed.current) return onLate(problems);
    if (problems.length > 0 || known > 0) {
      setReport({ count: games.length - known, known, problems });
      if (games.length > 0) form.reset();
    } else if (games.length === 1 && games[0]) go({ page: 'game', id: games[0].id });
    else onClose();
  }

  async function submit(form: HTMLFormElement) {
    const data = new FormData(form);
    const file = data.get('file') as File;
    const given = file.name ? file : new Blob([String(data.get('text'))]);
    setBusy(true);
    setReport({ count: 0, known: 0, problems: [] });
    try {
      if (await isArchive(given)) await importArchive(given);
      else await importRecords(form, given, String(data.get('game')));
    } catch (failure) {
      const problems = [explain(failure, words)];
      if (isClosed.current) return onLate(problems);
      setReport({ count: 0, known: 0, problems });
    }
    setBusy(false);
  }

  if (archive) {
    return (
      <Dialog key="report" title={words.library.import} onClose={onClose}>
        <ArchiveReport report={archive} />
        <Button kind="primary" onClick={onClose}>
          {own.report.done}
        </Button>
      </Dialog>
    );
  }
  return (
    <Dialog key="form" title={words.library.import} onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy) void submit(event.currentTarget);
        }}
      >
        <label class="field">
          {own.file}
          <input type="file" name="file" />
        </label>
        <label class="field">
          {own.paste}
          <textarea name="text" rows={4} spellcheck={false} placeholder="1. r1 b3 2. r1 U" />
        </label>
        <label class="field">
          {own.which}
          <select name="game">
            {PRESETS.map((preset) => (
              <option key={preset} value={preset}>
                {gameTitle(words, preset)}
              </option>
            ))}
          </select>
        </label>
        <div class="stack" role="alert">
          {report.count > 0 && <p>{own.imported(report.count)}</p>}
          {report.known > 0 && <p>{own.known(report.known)}</p>}
          <Problems problems={report.problems} />
        </div>
        <button type="submit" class="button primary" aria-disabled={busy}>
          {busy ? own.busy : words.library.import}
        </button>
      </form>
    </Dialog>
  );
}
