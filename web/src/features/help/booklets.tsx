/** The user’s own rule booklets: listing them, and adding one from a file or from photos. */

import { useEffect, useMemo, useState } from 'preact/hooks';
import { explain, useLoaded } from '../../app/loading';
import { usePreferences } from '../../app/preferences';
import { site } from '../../local/manifest';
import { Button, Dialog, ErrorMessage } from '../../ui/controls';
import { when } from '../../ui/game-list';
import {
  areTooLarge,
  type Booklet,
  bookletApi,
  MAX_BOOKLET_MB,
  MAX_TITLE,
  type Progress,
  type Reading,
} from './api';
import { BookletDialog } from './booklet-page';
import { ConfirmDelete } from './parts';
import { useHelpWords } from './words';

// Photos on their way to being a booklet. A phone's camera gives them one at a time.

const PHOTO_TYPES = ['image/jpeg', 'image/png'];

interface BookletForm {
  readonly title: string;
  readonly photos: File[];
  /** A stray tap closes the dialog, and must not lose them. */
  readonly putAside?: boolean;
}

/** Ask for files. The browser's own chooser offers the camera too. */
function chooseFiles(accept: readonly string[], onChoose: (files: File[]) => void) {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    accept: accept.join(),
    multiple: true,
    hidden: true,
  });
  input.oncancel = () => input.remove();
  input.onchange = () => {
    // A camera numbers its photos as they are taken, but a chooser may give them in any order.
    const byName = (a: File, b: File) => a.name.localeCompare(b.name, 'en', { numeric: true });
    onChoose([...(input.files ?? [])].sort(byName));
    input.remove();
  };
  document.body.append(input); // Safari forgets one that is not in the page
  input.click();
}

function Thumbnail({ photo }: { photo: File }) {
  const source = useMemo(() => URL.createObjectURL(photo), [photo]);
  useEffect(() => () => URL.revokeObjectURL(source), [source]);
  return <img src={source} alt={photo.name} />;
}

interface PhotosDialogProps {
  readonly draft: BookletForm;
  /** Why the last attempt to read them failed. */
  readonly problem?: string;
  readonly onChange: (draft: BookletForm | null) => void;
  readonly onClose: () => void;
  readonly onRead: () => void;
}

function PhotosDialog({ draft, problem, onChange, onClose, onRead }: PhotosDialogProps) {
  const words = useHelpWords().booklets.photos;
  const { title, photos } = draft;
  const setPhotos = (next: File[]) => onChange(next.length ? { title, photos: next } : null);
  const without = (photo: File) => photos.filter((other) => other !== photo);
  const moveUp = (photo: File, at: number) => {
    const others = without(photo);
    setPhotos([...others.slice(0, at - 1), photo, ...others.slice(at - 1)]);
  };
  const tooLarge = areTooLarge(photos);
  return (
    <Dialog title={words.title} onClose={onClose}>
      <p class="soft">{words.order}</p>
      <ol class="photos">
        {photos.map((photo, at) => (
          <li key={photo}>
            <Thumbnail photo={photo} />
            <div class="spread">
              <span>{words.page(at + 1)}</span>
              <Button
                kind="quiet"
                icon="back"
                label={words.earlier(at + 1)}
                off={at === 0}
                onClick={() => moveUp(photo, at)}
              />
              <Button
                kind="quiet"
                icon="bin"
                label={words.remove(at + 1)}
                onClick={() => setPhotos(without(photo))}
              />
            </div>
          </li>
        ))}
      </ol>
      <label class="field">
        {words.name}
        <input
          type="text"
          maxLength={MAX_TITLE}
          value={title}
          onInput={(event) => onChange({ photos, title: event.currentTarget.value })}
        />
      </label>
      <ErrorMessage>{tooLarge ? words.tooLarge(MAX_BOOKLET_MB) : problem}</ErrorMessage>
      <div class="row end">
        <Button onClick={() => chooseFiles(PHOTO_TYPES, (more) => setPhotos([...photos, ...more]))}>
          {words.more}
        </Button>
        <Button kind="primary" off={tooLarge} onClick={onRead}>
          {words.read(photos.length)}
        </Button>
      </div>
    </Dialog>
  );
}

// The user's booklets for one game.

const DOCUMENT_TYPES = ['.pdf', '.txt', '.md', 'application/pdf', 'text/plain'];
const ACCEPTED = site ? DOCUMENT_TYPES : [...DOCUMENT_TYPES, ...PHOTO_TYPES];

interface Report {
  /** While a booklet is being read, what stops that. */
  readonly work?: AbortController;
  readonly progress?: Progress;
  readonly done?: string;
  readonly problem?: string;
}

interface EntryProps {
  readonly booklet: Booklet;
  readonly busy: boolean;
  readonly onOpen: () => void;
  readonly onReread: () => void;
  readonly onRemove: () => void;
}

function Entry({ booklet, busy, onOpen, onReread, onRemove }: EntryProps) {
  const { words, language } = usePreferences();
  const { booklets } = useHelpWords();
  const { title, pages, recognised, unread, outdated } = booklet;
  const facts = [
    pages ? booklets.pages(pages) : booklets.text,
    recognised.length > 0 && booklets.recognisedText,
    when(booklet.added, language),
  ];
  return (
    <li>
      <div class="saved">
        <button type="button" class="theirs" onClick={onOpen}>
          <span class="plain">{title}</span>
          <span class="soft">{facts.filter(Boolean).join(' · ')}</span>
        </button>
        <Button kind="quiet" icon="bin" label={words.library.remove(title)} onClick={onRemove} />
      </div>
      {(outdated || unread.length > 0) && (
        <p class="soft">
          {outdated ? booklets.outdated : booklets.unread(unread.join(', '))}{' '}
          <button
            type="button"
            class="plain"
            aria-disabled={busy}
            onClick={() => busy || onReread()}
          >
            {booklets.reread}
          </button>
        </p>
      )}
    </li>
  );
}

export function Booklets({ game }: { game: string }) {
  const { words } = usePreferences();
  const { booklets } = useHelpWords();
  const loaded = useLoaded(() => bookletApi.list(game));
  const [{ work, progress, done, problem }, setReport] = useState<Report>({});
  const [draft, setDraft] = useState<BookletForm | null>(null);
  const [opened, setOpened] = useState<Booklet | null>(null);
  const [removing, setRemoving] = useState<Booklet | null>(null);

  /** Whether it was read. If so, `said` announces that. */
  async function read(reading: Reading, said: (title: string) => string): Promise<boolean> {
    const work = new AbortController();
    let kept: Booklet | null | undefined;
    setReport({ work });
    try {
      await reading(work.signal, {
        news(progress) {
          kept = progress.booklet;
          if (!kept) setReport({ work, progress });
        },
      });
      setReport(kept ? { done: said(kept.title) } : { problem: explain(null, words) });
    } catch (failure) {
      setReport(work.signal.aborted ? {} : { problem: explain(failure, words) });
    }
    loaded.reload();
    return Boolean(kept);
  }

  async function add(files: File[]) {
    const photos = files.filter(({ type }) => PHOTO_TYPES.includes(type));
    setReport({});
    for (const file of files.filter((file) => !photos.includes(file))) {
      if (areTooLarge([file])) return setReport({ problem: booklets.tooLarge(MAX_BOOKLET_MB) });
      const title = file.name.replace(/(.)\.\w+$/, '$1').slice(0, MAX_TITLE);
      if (!(await read(bookletApi.add(game, title, [file]), booklets.added))) return;
    }
    if (photos.length) setDraft({ title: booklets.photos.usualName, photos });
  }

  // Until they are stored, the photos are kept: a camera's may be nowhere else.
  async function addPhotos({ title, photos }: BookletForm) {
    const name = title.trim() || booklets.photos.usualName;
    if (await read(bookletApi.add(game, name, photos), booklets.added)) setDraft(null);
  }

  const { stage, done: pagesDone = 0, total = 0 } = progress ?? {};
  return (
    <section>
      <h2>{booklets.title}</h2>
      <div class="card stack">
        <p>{booklets.why}</p>
        {Boolean(loaded.value?.booklets.length) && (
          <ul class="booklets">
            {loaded.value?.booklets.map((booklet) => (
              <Entry
                key={booklet.id}
                booklet={booklet}
                busy={Boolean(work)}
                onOpen={() => setOpened(booklet)}
                onReread={() => read(bookletApi.reread(booklet.id), booklets.wasReread)}
                onRemove={() => setRemoving(booklet)}
              />
            ))}
          </ul>
        )}
        <div class="spread">
          <Button icon="upload" off={Boolean(work)} onClick={() => chooseFiles(ACCEPTED, add)}>
            {booklets.add}
          </Button>
          <small class="soft">{site ? booklets.limitsNoServer : booklets.limits}</small>
        </div>
        {draft?.putAside && !work && (
          <Button onClick={() => setDraft({ ...draft, putAside: false })}>
            {booklets.photos.resume}
          </Button>
        )}
        <div class="stack theirs" role="status">
          {work &&
            (stage && stage !== 'done'
              ? booklets.stages[stage](pagesDone + 1, total)
              : booklets.sending)}
          {done}
        </div>
        {work && (
          <div class="booklet-progress">
            {stage === 'recognising' ? (
              <progress key="pages" aria-hidden="true" value={pagesDone + 0.3} max={total} />
            ) : (
              <progress aria-hidden="true" />
            )}
            <Button onClick={() => work.abort()}>{words.cancel}</Button>
          </div>
        )}
        <ErrorMessage>
          {(draft && !draft.putAside ? undefined : problem) ?? loaded.problem}
        </ErrorMessage>
      </div>
      {draft && !draft.putAside && !work && (
        <PhotosDialog
          draft={draft}
          problem={problem}
          onChange={(next) => {
            setDraft(next);
            setReport({});
          }}
          onClose={() => {
            setDraft({ ...draft, putAside: true });
            setReport({});
          }}
          onRead={() => addPhotos(draft)}
        />
      )}
      {opened && (
        <BookletDialog
          id={opened.id}
          title={opened.title}
          first={1}
          onClose={() => setOpened(null)}
        />
      )}
      {removing && (
        <ConfirmDelete
          title={booklets.removeAsk}
          remove={() => bookletApi.remove(removing.id)}
          onClose={() => {
            setRemoving(null);
            if (!work) setReport({});
            loaded.reload();
          }}
        >
          {removing.title}
        </ConfirmDelete>
      )}
    </section>
  );
}
