import { call } from '../api/client';
import type { components } from '../api/schema';

export type LessonStep = components['schemas']['LessonStep'];

export const lessonFor = (name: string) => call<LessonStep[]>('GET', `lessons/${name}`);
