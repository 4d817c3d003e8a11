// Runs under node.exe. Node under Wine cannot use a Unix pipe, so this gives a program Windows pipes, as a Windows
// agent would, and carries them to the test over loopback.
import { spawn } from 'node:child_process';
import { connect } from 'node:net';

const [port, program, ...args] = process.argv.slice(2);
const socket = connect({ port: Number(port), host: '127.0.0.1', allowHalfOpen: true });
const tell = (news) => socket.write(`${JSON.stringify(news)}\n`);

const child = spawn(program, args);
tell({ pid: child.pid });
socket.pipe(child.stdin).on('error', () => {});
child.stdout.setEncoding('utf8').on('data', (stdout) => tell({ stdout }));
child.stderr.setEncoding('utf8').on('data', (stderr) => tell({ stderr }));
child.on('error', ({ message }) => tell({ stderr: message }));
child.on('close', (code) => {
  tell({ code });
  socket.end(() => process.exit());
});
