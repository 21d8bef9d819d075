import { ownWords } from '../preferences';
import { en } from './en';
import { fr } from './fr';

export const useOwnWords = ownWords({ en, fr });
