import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

/**
 * During `npm install --global GIT_URL`, npm's own preparation step inherits `--global` and links the install
 * folder to the temporary clone, which is deleted afterwards. This puts an empty folder back in its place.
 *
 * `bundleDependencies` in package.json belongs to this. npm unpacks a package that bundles anything before its
 * dependencies, which it would otherwise write through that link while the clone is being built.
 * @param {string} root the checkout that is being prepared
 */
export function unlinkTemporaryClone(root) {
  const {
    npm_config_global: global,
    npm_config_global_prefix: prefix,
    _PACOTE_NO_PREPARE_: stillLinking,
  } = process.env;
  if (global !== 'true' || !prefix || stillLinking || !basename(root).startsWith('git-clone')) return;
  const target = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'countersign');
  if (!existsSync(target) || !lstatSync(target).isSymbolicLink() || realpathSync(target) !== realpathSync(root)) return;
  unlinkSync(target);
  mkdirSync(target);
}
