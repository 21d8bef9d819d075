/** The calls and types of the analysis board. */

import { call } from '../../api/client';
import { type Listener, stream } from '../../api/stream';
import type { Schemas, Source } from '../../api/types';

export type Analysis = Schemas['AnalysisView'];
export type MoveValue = Schemas['MoveValueView'];
export type Notes = Schemas['NotesView'];
export type Note = Schemas['NoteRequest'];

export const analysisApi = {
  notes: (id: string) => call<Notes>('GET', `games/${id}/notes`),
  note: (id: string, note: Note) => call<undefined>('POST', `games/${id}/notes`, note),
  save: (source: Source, notes: readonly Note[]) =>
    call<Notes>('POST', 'analyses', { ...source, notes }),
  analyse: (source: Source, seconds: number, signal: AbortSignal, listener: Listener<Analysis>) =>
    stream('analysis', { ...source, seconds }, signal, listener),
};
