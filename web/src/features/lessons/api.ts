/** The calls and types of the lessons. */

import { call } from '../../api/client';
import type { Schemas } from '../../api/types';

export type Lesson = Schemas['LessonView'];
export type LessonStep = Schemas['LessonStepView'];

export const lessonApi = {
  all: () => call<Lesson[]>('GET', 'lessons'),
  finish: (name: string) => call<undefined>('POST', `lessons/${name}/finished`),
  steps: (name: string) => call<LessonStep[]>('GET', `lessons/${name}`),
};
