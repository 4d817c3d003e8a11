import { join } from 'node:path';
import { CACHE } from '../cache';

export const PINNED = ['aiosmtpd==1.4.6', 'atpublic==9.0.0', 'attrs==26.1.0'];
export const ENVIRONMENT = join(CACHE, 'aiosmtpd-1.4.6');
export const PYTHON = join(ENVIRONMENT, 'bin/python');
