import { installFromNpm } from '../cache';
import { PINNED } from './programs';

for (const pinned of Object.values(PINNED)) await installFromNpm(pinned);
