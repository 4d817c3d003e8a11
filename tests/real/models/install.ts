import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installOnce } from '../cache';
import { convertToGguf } from './gguf';
import { LLAMA_CPP, MODEL, OLLAMA, WEIGHTS } from './programs';

for (const { package: pinned, folder } of [LLAMA_CPP, OLLAMA]) {
  await installOnce(folder, () =>
    execFileSync('micromamba', ['create', '-qy', '-p', folder, '--override-channels', '-c', 'conda-forge', pinned], {
      stdio: ['ignore', 2, 2],
    }),
  );
}

await installOnce(MODEL.folder, async () => {
  const original = join(MODEL.folder, 'original');
  mkdirSync(original, { recursive: true });
  for (const [file, sha256] of Object.entries(MODEL.files)) {
    const response = await fetch(`https://huggingface.co/${MODEL.name}/resolve/main/${file}`);
    if (!response.ok) throw new Error(`${response.url} answered with status ${response.status}.`);
    const bytes = await response.bytes();
    if (hash('sha256', bytes) !== sha256) throw new Error(`${file} of ${MODEL.name} is not the file that was pinned.`);
    writeFileSync(join(original, file), bytes);
  }
  const converted = join(original, 'bf16.gguf');
  convertToGguf(original, converted);
  execFileSync(join(LLAMA_CPP.folder, 'bin/llama-quantize'), [converted, WEIGHTS, 'Q8_0'], { stdio: 'pipe' });
  rmSync(original, { recursive: true });
});
