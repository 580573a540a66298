// Writes the client's types from the server's OpenAPI schema. With --check it only says whether they are current.
import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import openapiTS, { astToString } from 'openapi-typescript'
import ts from 'typescript'

const TARGET = 'src/api/schema.d.ts'
const HEADING = '// Generated from the OpenAPI schema by `npm run client`.\n\n'
// Describing the API connects to nothing, but the settings want these.
const UNUSED = { DATABASE_URL: 'dbname=unused', BROKER_URL: 'memory://', SECRET_KEY: randomBytes(32).toString('hex') }

function readSchema() {
  const command = ['-m', 'django', 'spectacular', '--format', 'openapi-json']
  const env = { ...process.env, ...UNUSED, DJANGO_SETTINGS_MODULE: 'config.settings' }
  return JSON.parse(execFileSync('.venv/bin/python', command, { cwd: '..', env, maxBuffer: 2 ** 26 }))
}

/** Leaves out what `api/client.ts` does for every request: the prefix, the Idempotency-Key and refusals. */
function withoutCommonParts(schema) {
  for (const operation of Object.values(schema.paths).flatMap(Object.values)) {
    operation.parameters = operation.parameters?.filter((parameter) => parameter.in !== 'header')
    delete operation.responses['4XX']
  }
  const paths = Object.entries(schema.paths).map(([path, methods]) => [path.replace('/api/v1', ''), methods])
  return { ...schema, paths: Object.fromEntries(paths) }
}

const binaryAsBlob = (field) => (field.format === 'binary' ? ts.factory.createTypeReferenceNode('Blob') : undefined)
const types = await openapiTS(withoutCommonParts(readSchema()), { transform: binaryAsBlob, defaultNonNullable: false })
const generated = HEADING + astToString(types)

if (!process.argv.includes('--check')) {
  writeFileSync(TARGET, generated)
} else if (readFileSync(TARGET, 'utf8') !== generated) {
  console.error(`${TARGET} is behind the API. Run \`npm run client\` in frontend/.`)
  process.exit(1)
}
