import type { Schemas } from '@/api/types'
import type { Codes } from '.'

export const STATEMENT_STATUSES: Codes<Schemas['Statement']['status']> = {
  READING: ['读取中', 'Being read', 'busy'],
  MATCHING: ['核对中', 'Being matched', 'busy'],
  DONE: ['已核对', 'Matched', 'good'],
  REFUSED: ['无法读取', 'Unreadable', 'bad'],
}

export const BANK_SAYS: Codes<Schemas['BankEntry']['says']> = {
  DEBITED: ['支出', 'Debit'],
  CREDITED: ['收入', 'Credit'],
  REVERSED: ['冲正入账', 'Reversal credited'],
  REPORTED_PAID: ['报告已付', 'Reported paid'],
  REPORTED_FAILED: ['报告失败', 'Reported failed'],
  REPORTED_RETURNED: ['报告退票', 'Reported returned'],
  REPORTED_ACCEPTED: ['报告已受理', 'Reported accepted'],
  NOTHING: ['无结论', 'Says nothing'],
}

export const BREAK_KINDS: Codes<Schemas['Break']['kind']> = {
  NOT_AT_BANK: ['我方已付，银行没有', 'Paid here, not at the bank'],
  PAID_AT_BANK: ['银行已付，我方未付', 'Paid at the bank, not here'],
  ABSENT_HERE: ['银行已付，我方无此笔', 'Paid at the bank, unknown here'],
  UNMATCHED_CREDIT: ['入账无法对应', 'A credit that matches nothing'],
  OTHER_AMOUNT: ['金额不符', 'Another amount'],
  OTHER_ACCOUNT: ['账号不符', 'Another account'],
  PAID_TWICE: ['银行重复扣款', 'Debited twice'],
  CONFLICTING_ENTRIES: ['银行记录互相矛盾', "The bank's entries conflict"],
  ANSWER_DIFFERS: ['答复的金额或收款人不符', 'An answer names another amount or payee'],
  ANSWER_CONTRADICTS: ['答复前后矛盾', 'An answer contradicts an earlier one'],
  OUTDATED_ORDER: ['按旧版付款单付了款', 'Paid for an older version of the order'],
}

export const RESOLUTIONS: Codes<Schemas['Break']['resolution']> = {
  PAID: ['以银行为准，改为已付', 'The bank is right: it is paid'],
  RECOVERED: ['重复扣款已追回', 'The second debit was recovered'],
  EXPLAINED: ['已查明，不改变付款状态', 'Explained; no payment changes'],
  SETTLED_BY_HAND: ['已人工核销', 'Settled by hand'],
  MATCHED: ['后续记录已对平', 'Later entries matched'],
}

export const DECISIONS: Codes<Schemas['Reversal']['decision']> = {
  PROPOSED: ['待第二人复核', 'Awaits a second person', 'waiting'],
  CONFIRMED: ['已复核', 'Confirmed', 'good'],
  DECLINED: ['未同意', 'Declined', 'plain'],
}

export const SETTLED_AS: Codes<Schemas['Settlement']['outcome']> = {
  PAID: ['银行已付款', 'The bank paid'],
  FAILED: ['银行未付款', 'The bank did not pay'],
}

export const REVERSAL_STATUSES: Codes<Schemas['ReversalItem']['status']> = {
  WAITING: ['等待中', 'Waiting', 'waiting'],
  ASKED: ['已向银行申请', 'Asked of the bank', 'busy'],
  REVERSED: ['已冲正', 'Reversed', 'good'],
  REFUSED: ['银行拒绝', 'Refused', 'bad'],
  LAPSED: ['已失效', 'Lapsed', 'plain'],
}

export const LEDGER_KINDS: Codes<Schemas['LedgerEntry']['kind']> = {
  DETAILS: ['司库付款', 'Treasury'],
  OFFLINE: ['线下付款', 'Offline'],
  BREAK: ['差错', 'Break'],
}
