import type { Schemas } from '@/api/types'
import { type Codes, nameOf } from '.'

type Detail = Schemas['Detail']
type Batch = Schemas['Batch']
export type MoneyGroup = keyof Schemas['MoneyGroups']

/** The terms that an order's total is the sum of, in the order of its bar. */
export const MONEY_GROUPS: Codes<MoneyGroup> = {
  paid: ['已付款', 'Paid', 'good'],
  failed: ['付款失败', 'Failed', 'bad'],
  unknown: ['结果待确认', 'Unknown', 'unknown'],
  inFlight: ['银行处理中', 'At the bank', 'busy'],
  unsent: ['未推送', 'Unsent', 'waiting'],
  cancelled: ['已撤销', 'Cancelled', 'plain'],
  reversed: ['已冲正', 'Reversed', 'plain'],
  returned: ['已退票', 'Returned', 'warning'],
}

export const STATUSES_IN: Record<MoneyGroup, Detail['status'][]> = {
  paid: ['PAY_SUCCESS', 'REFUNDING', 'REFUND_FAILED'],
  failed: ['PUSH_PAY_FAIL', 'PAY_FAIL', 'CLOSED'],
  unknown: ['SUSPENDED'],
  inFlight: ['SENDING', 'WAIT_QUERY'],
  unsent: ['WAIT_PUSH'],
  cancelled: ['CANCELLED'],
  reversed: ['REFUNDED'],
  returned: ['RETURNED'],
}

export const DETAIL_STATUSES: Codes<Detail['status']> = {
  WAIT_PUSH: ['未推送', 'Unsent', 'waiting'],
  SENDING: ['推送中', 'Being sent', 'busy'],
  WAIT_QUERY: ['已受理，待查证', 'Accepted, not yet paid', 'busy'],
  SUSPENDED: ['挂账（结果待确认）', 'Suspended: outcome unknown', 'unknown'],
  PAY_SUCCESS: ['已付款', 'Paid', 'good'],
  PUSH_PAY_FAIL: ['银行拒绝', 'Refused', 'bad'],
  PAY_FAIL: ['付款失败', 'Failed', 'bad'],
  CLOSED: ['失败，已关闭', 'Failed and closed', 'plain'],
  REFUNDING: ['冲正中', 'Being reversed', 'busy'],
  REFUNDED: ['已冲正', 'Reversed', 'plain'],
  REFUND_FAILED: ['冲正失败，仍为已付', 'Reversal failed: still paid', 'warning'],
  RETURNED: ['已退票', 'Returned', 'warning'],
  CANCELLED: ['已撤销', 'Cancelled', 'plain'],
}

export const DETAIL_REASONS: Codes<Detail['reason']> = {
  AMOUNT_NOT_POSITIVE: ['金额不大于零', 'The amount is not positive'],
  MONTH_INVALID: ['账期无效', 'The month is not valid'],
  ACCOUNT_MISSING: ['账户已不存在', 'The account is gone'],
  BILL_MISSING: ['账单已不存在', 'The bill is gone'],
  ACCOUNT_ON_HOLD: ['账户已暂停付款', 'The account is on hold'],
  LOCK_LOST: ['账单已不属于本付款单', 'The order no longer holds the bill'],
  PAYEE_CHANGED: ['审核后收款信息有变', 'The payee changed after approval'],
  OPEN_BREAK: ['有未处理的差错', 'It has an open break'],
  OVER_LIMIT: ['会超过应付金额', 'It would pay more than is owed'],
  CANCELLED_BY_OPERATOR: ['人工撤销', 'Cancelled by a person'],
  ORDER_WITHDRAWN: ['付款单已撤回', 'The order was withdrawn'],
  BANK_REFUSED: ['银行拒绝受理', 'The bank refused it'],
  BANK_FAILED: ['银行付款失败', 'The bank could not pay it'],
  BANK_RETURNED: ['银行退票', 'The bank returned it'],
  NEVER_RECEIVED: ['银行确认未收到', 'The bank never received it'],
  REVERSED: ['已冲正', 'It was reversed'],
  NO_ANSWER: ['银行未答复', 'The bank did not answer'],
  INTERRUPTED: ['推送时中断', 'Sending was interrupted'],
  NOT_FOUND: ['银行暂未查到', 'The bank has not found it so far'],
  ANSWER_MISMATCH: ['银行答复与本笔不符', "The bank's answer does not match"],
  QUERY_LIMIT: ['查证次数已用完', 'No queries are left'],
  RESTORED: ['从备份恢复，待确认', 'Restored from a backup'],
}

const LINE_REASONS: Codes = { ...DETAIL_REASONS, ORDER_CANCELLED: ['付款单已撤销', 'The order was cancelled'] }

/** Why a line was not paid: a code, or what a person wrote. */
export const resultReason = (reason: string | null) =>
  reason && reason in LINE_REASONS ? nameOf(LINE_REASONS, reason) : (reason ?? '')

export const CAUSES: Codes<Schemas['DetailStep']['cause']> = {
  BUILD: ['生成批次', 'Batch built'],
  RECHECK: ['推送前复核', 'Check before sending'],
  PUSH: ['推送', 'Sent'],
  PUSH_ANSWER: ['银行答复', "The bank's answer"],
  INTERRUPTED: ['推送中断', 'Sending interrupted'],
  QUERY_ANSWER: ['查证结果', 'Answer to a query'],
  RESEND_ANSWER: ['原流水号重发的答复', 'Answer to a resend'],
  QUERY_LIMIT: ['查证次数用完', 'Queries used up'],
  OPERATOR: ['人工操作', 'A person'],
  STATEMENT: ['银行对账单', 'Bank statement'],
  MANUAL_SETTLEMENT: ['人工核销', 'Settled by hand'],
  BREAK_RESOLVED: ['差错处理', 'Break resolved'],
  REVERSAL: ['冲正', 'Reversal'],
  RESTORE: ['从备份恢复', 'Restore'],
}

export const BATCH_STATUSES: Codes<Batch['handleStatus']> = {
  BUILDING: ['生成中', 'Being built', 'busy'],
  WAIT_PUSH: ['待推送', 'Waiting to be sent', 'waiting'],
  PUSH_FAIL: ['推送未成功，将重试', 'Not taken; will be sent again', 'warning'],
  PUSHED: ['已推送', 'At the bank', 'busy'],
  PARTLY_PUSHED: ['部分推送成功', 'Partly taken', 'unknown'],
  WAIT_DATA_FIX: ['待修正付款账户', 'The paying account needs mending', 'warning'],
  PAUSED: ['已暂停', 'Paused', 'paused'],
  FINISHED: ['已结束', 'Finished', 'plain'],
}

export const STOP_REASONS: Codes<Batch['stopReason']> = {
  OPERATOR: ['人工暂停', 'a person paused it'],
  BREAKER: ['失败或结果不明的比例过高', 'too many payments failed or are unknown'],
  GATEWAY_FAILING: ['付款通道没有响应', 'the gateway has stopped answering'],
  PUSH_LIMIT: ['推送次数已用完', 'the bank took none of ten tries'],
  MAYBE_PAID_BEFORE: ['恢复备份之前可能已经付过', 'some may have been paid before the restore'],
  NO_GATEWAY: ['付款账户未配置通道', 'the paying account has no gateway'],
  FUNDS: ['付款账户余额不足', 'the paying account holds too little'],
  ACCOUNT_FAULT: ['银行报告付款账户有误', 'the bank reports a fault in the paying account'],
}

export const BANK_CALLS: Codes<Schemas['GatewayRequest']['operation']> = {
  PUSH: ['推送', 'Send'],
  RESEND: ['原流水号重发', 'Resend, same serials'],
  QUERY: ['查证', 'Query'],
  BALANCE: ['查余额', 'Balance'],
  REVERSE: ['冲正', 'Reverse'],
  STATEMENT: ['取对账单', 'Statement'],
}

export const CALL_OUTCOMES: Codes<Schemas['GatewayRequest']['outcome']> = {
  ANSWERED: ['已答复', 'Answered', 'good'],
  NOT_TAKEN: ['未被受理', 'Not taken', 'bad'],
  UNKNOWN: ['结果不明', 'Unknown', 'unknown'],
}
