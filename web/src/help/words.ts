import { en } from '../i18n/help-en';
import { fr } from '../i18n/help-fr';
import { ownWords } from '../preferences';

export const useHelpWords = ownWords({ en, fr });
