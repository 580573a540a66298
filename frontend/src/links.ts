/** The address of each record's page; nothing where there is no record. */
const pageOf = (prefix: string) => (id: number | null | undefined) => (id ? `${prefix}/${id}` : undefined)

export const toAccount = pageOf('/accounts')
export const toBreak = pageOf('/reconciliation/breaks')
export const toImport = pageOf('/imports')
export const toOrder = pageOf('/orders')
export const toPayment = pageOf('/orders/payments')
export const toReversal = pageOf('/reconciliation/reversals')
export const toStatement = pageOf('/reconciliation/statements')
export const toTask = pageOf('/tasks')

/** A scope's id is its account's id followed by its month. */
export const toAccountOf = (scopeId: number | null) => toAccount(scopeId && Math.floor(scopeId / 1_000_000))
