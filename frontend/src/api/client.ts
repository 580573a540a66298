import createClient, { createFinalURL, createQuerySerializer, defaultPathSerializer } from 'openapi-fetch'
import { reactive } from 'vue'
import { language } from '@/words'
import { Problem } from './problem'
import type { Answer, Body, Method, Params, Path } from './types'

const BASE_URL = '/api/v1'
type AnyOperation = { parameters: { path?: object; query?: object }; requestBody?: { content: { '*/*': unknown } } }
// The exported functions hold callers to the schema; one untyped request serves them all.
const client = createClient<Record<string, Record<Method, AnyOperation>>>({ baseUrl: BASE_URL })

export const connection = reactive({ csrfToken: '', loginExpired: false })

interface Sending {
  body?: unknown
  key?: string
  signal?: AbortSignal
  parseAs?: 'blob'
}

async function request(method: Method, path: string, params: unknown, { body, key, ...options }: Sending) {
  const headers = { 'Accept-Language': language.value, 'X-CSRFToken': connection.csrfToken, 'Idempotency-Key': key }
  const { data, error, response } = await client
    .request(method, path, { params: split(path, params), body: encode(body), headers, ...options })
    .catch(() => Promise.reject(new Problem(0)))
  if (response.ok) return { data: data as never, response }
  if (response.status === 401) connection.loginExpired = true
  // A proxy's error page is text, and has none of these.
  const { code, detail, errors } = Object(error) as Partial<Problem>
  throw new Problem(response.status, code, detail, errors)
}

function split(path: string, params: unknown) {
  const given = Object.entries(params ?? {})
  const query = given.filter(([name, value]) => !path.includes(`{${name}}`) && value !== '')
  return { path: Object.fromEntries(given), query: Object.fromEntries(query) }
}

/** A body with a file in it goes as a form. */
function encode(body: unknown) {
  const fields = Object.entries(body ?? {})
  if (!fields.some(([, value]) => value instanceof Blob)) return body
  const form = new FormData()
  for (const [name, value] of fields) if (value !== undefined) form.set(name, value as Blob | string)
  return form
}

export async function read<P extends Path<'get'>>(path: P, params: Params<'get', P>, signal?: AbortSignal) {
  return (await request('get', path, params, { signal })).data as Answer<'get', P>
}

/** Where a link downloads a file. The browser streams it to disk, however large it is. */
export function addressOf<P extends Path<'get'>>(path: P, params: Params<'get', P>): string {
  const serializers = { querySerializer: createQuerySerializer(), pathSerializer: defaultPathSerializer }
  return createFinalURL(path, { baseUrl: BASE_URL, params: split(path, params), ...serializers })
}

/** Writes that carry one Idempotency-Key, so that sending one again cannot do it twice. */
export function writer(key?: string) {
  const writeWith =
    <M extends Method>(method: M) =>
    async <P extends Path<M>>(path: P, params: Params<M, P>, body?: Body<M, P>) =>
      (await request(method, path, params, { body, key })).data as Answer<M, P>

  return { post: writeWith('post'), put: writeWith('put'), patch: writeWith('patch'), delete: writeWith('delete') }
}

export type Writer = ReturnType<typeof writer>

/** A download that changes something, and so cannot be a link. */
export async function postAndSave<P extends Path<'post'>>(path: P, params: Params<'post', P>, body: Body<'post', P>) {
  const { data, response } = await request('post', path, params, { body, parseAs: 'blob' })
  const download = response.headers.get('Content-Disposition')?.match(/filename="(.+)"/)?.[1] ?? ''
  Object.assign(document.createElement('a'), { href: URL.createObjectURL(data), download }).click()
}
