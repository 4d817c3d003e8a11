import { writeFileSync } from 'node:fs';
import { toolReference } from './reference';

writeFileSync(new URL('../docs/tools.md', import.meta.url), toolReference());
