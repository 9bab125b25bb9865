import manifest from '../../package.json' with { type: 'json' };
import { CLI_WORDS } from '../messages/describe-cli.ts';
import { say } from '../messages/wording.ts';
import { languageIn, readRequest, REDIS_PORT, SITE_PORT } from './arguments.ts';
import { CliError } from './failure.ts';
import { serveRedis, serveSite } from './listen.ts';
import { runFile } from './run.ts';

const args = process.argv.slice(2);
const language = languageIn(args);

try {
  const request = readRequest(args);
  switch (request.command) {
    case 'help':
      console.log(CLI_WORDS[language].help(SITE_PORT, REDIS_PORT));
      break;
    case 'version':
      console.log(manifest.version);
      break;
    case 'run':
      process.exitCode = await runFile(request.file, language);
      break;
    case 'server':
      await serveRedis(request.port, language);
      break;
    case 'site':
      await serveSite(request.host, request.port, language);
      break;
  }
} catch (problem) {
  const isExpected = problem instanceof CliError;
  console.error(
    'multi-exec:',
    isExpected ? say(CLI_WORDS[language].failures, problem.failure) : problem,
  );
  process.exitCode = 2;
}
