import type { components } from '../api/schema';

export type Analysis = components['schemas']['Analysis'];
export type MoveValue = components['schemas']['MoveValue'];
