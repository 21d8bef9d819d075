import { ownWords } from '../preferences';
import { en } from './en';
import { fr } from './fr';

export const useRoomWords = ownWords({ en, fr });
