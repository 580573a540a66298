export interface FieldProblem {
  field?: string
  row?: number | null
  column?: string | null
  message: string
}

/** A request that did not succeed. `status` is 0 when no answer came. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly code = '',
    readonly detail = '',
    readonly errors: FieldProblem[] = [],
  ) {
    super(detail || code)
  }

  /** The server may or may not have done what was asked. */
  get outcomeUnknown(): boolean {
    return this.status === 0 || this.status >= 500
  }
}

declare module '@tanstack/vue-query' {
  interface Register {
    defaultError: Problem
  }
}
