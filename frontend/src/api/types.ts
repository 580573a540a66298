/** What each address of the API takes and answers, worked out from the generated schema. */
import type { components, paths } from './schema'

export type Schemas = components['schemas']
export type Method = 'get' | 'post' | 'put' | 'patch' | 'delete'
export type Path<M extends Method> = { [P in keyof paths]: paths[P][M] extends undefined ? never : P }[keyof paths]

type Operation<M extends Method, P extends Path<M>> = NonNullable<paths[P][M]>
type OrNothing<Given> = [NonNullable<Given>] extends [never] ? unknown : NonNullable<Given>
type Json<Response> = Response extends { content: { 'application/json': infer Content } } ? Content : undefined

/** The parameters of the path and of the query, in one object. */
export type Params<M extends Method, P extends Path<M>> =
  Operation<M, P> extends { parameters: { path?: infer InPath; query?: infer InQuery } }
    ? OrNothing<InPath> & OrNothing<InQuery>
    : never

export type Body<M extends Method, P extends Path<M>> =
  Operation<M, P> extends { requestBody?: { content: infer ByType } } ? ByType[keyof ByType] : never

export type Answer<M extends Method, P extends Path<M>> =
  Operation<M, P> extends { responses: infer ByStatus } ? Json<ByStatus[keyof ByStatus]> : never

export type ListPath = { [P in Path<'get'>]: Answer<'get', P> extends { results: unknown[] } ? P : never }[Path<'get'>]
export type Row<P extends ListPath> = Answer<'get', P> extends { results: (infer Each)[] } ? Each : never

export type Permission = Schemas['Caller']['permissions'][number]
