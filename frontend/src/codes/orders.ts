import type { Params, Schemas } from '@/api/types'
import type { Codes } from '.'

type Order = Schemas['Order']
type Line = Schemas['OrderLine']

export const ORDER_STATUSES: Codes<Order['status']> = {
  ASSEMBLING: ['生成中', 'Being assembled', 'busy'],
  IN_REVIEW: ['审核中', 'In review', 'waiting'],
  REJECTED: ['已驳回', 'Rejected', 'bad'],
  WAIT_PAY: ['待付款', 'Awaiting payment', 'busy'],
  PAID: ['已付款', 'Paid', 'good'],
  PARTLY_PAID: ['部分付款', 'Partly paid', 'warning'],
  PAY_FAILED: ['付款失败', 'Payment failed', 'bad'],
  NO_NEED_PAY: ['无需付款', 'Nothing to pay', 'plain'],
  CANCELLED: ['已撤销', 'Cancelled', 'plain'],
}

/** An order that is held as a duplicate is still ASSEMBLING, but waits for a person. */
export const HELD_ORDER_STATUSES: typeof ORDER_STATUSES = {
  ...ORDER_STATUSES,
  ASSEMBLING: ['疑似重复，待确认', 'Held as a duplicate', 'warning'],
}

export const ORDER_KINDS: Codes<Order['kind']> = {
  BILLS: ['租金账单', 'Rent bills'],
  PAYOUT: ['代发文件', 'Payout file'],
}

export const PAYMENT_TYPES: Codes<Order['paymentType']> = {
  SIKU_PAYMENT: ['司库付款', 'Through the treasury'],
  OFFLINE: ['线下付款', 'Offline'],
}

export const REVIEW_ACTIONS: Codes<Schemas['ReviewLog']['action']> = {
  SUBMITTED: ['已提交', 'Submitted', 'waiting'],
  APPROVED: ['审核通过', 'Approved', 'good'],
  REJECTED: ['已驳回', 'Rejected', 'bad'],
  CANCELLED: ['已撤销', 'Cancelled', 'plain'],
}

export const LINE_TYPES: Codes<Line['type']> = {
  PAYABLE: ['可付款', 'Payable', 'waiting'],
  UNQUALIFIED: ['不合格', 'Unqualified', 'warning'],
}

export const LINE_RESULTS: Codes<Line['result']> = {
  PAID: ['已付款', 'Paid', 'good'],
  PARTLY_PAID: ['部分付款', 'Partly paid', 'warning'],
  FAILED: ['付款失败', 'Failed', 'bad'],
  CANCELLED: ['已撤销', 'Cancelled', 'plain'],
  REVERSED: ['已冲正', 'Reversed', 'plain'],
}

export const LINE_FILTERS: Codes<Params<'get', '/payment-orders/{id}/lines'>['only']> = {
  UNQUALIFIED: ['不合格', 'Unqualified'],
  WARNINGS: ['需要留意', 'Worth a look'],
  NOT_PAID_IN_FULL: ['未付清', 'Not paid in full'],
}

export const UNQUALIFIED_REASONS: Codes<Line['unqualifiedReason']> = {
  RENT_CHECK_FAILED: ['拟付租金超过可付余额', 'More than the rent available'],
  SMALL_BILL_MISSING: ['缺少小单账单', 'No platform bill'],
  PAYEE_MISSING: ['收款信息不全', 'Payee details are missing'],
  PAYEE_MISMATCH: ['双方收款信息不一致', 'The two accounts name different payees'],
  COMPANY_MISSING: ['缺少项目公司', 'No project company'],
  ACCOUNT_CAP_EXCEEDED: ['超过账户剩余应付', 'More than the account is still owed'],
  EXCLUDED_BY_REVIEWER: ['审核人剔除', 'Excluded by the reviewer'],
}

export const LINE_WARNINGS: Codes<Line['warning']> = {
  CARD_CHANGED: ['卡号与上次付款不同', 'Not the card that was last paid', 'warning'],
  PAYEE_CORRECTED: ['收款信息已更正', 'The payee was corrected', 'warning'],
  EQUAL_ROWS: ['文件中有相同的行', 'The file has an equal row', 'warning'],
}

export const LEFT_OUT_REASONS: Codes<Schemas['LeftOut']['reason']> = {
  NO_SUCH_BILL: ['账单不存在', 'No such bill'],
  ACCOUNT_ON_HOLD: ['账户已暂停付款', 'The account is on hold'],
  IN_ANOTHER_ORDER: ['已在其他付款单中', 'In another order'],
  NOTHING_TO_PAY: ['无需付款', 'Nothing to pay'],
  PARTNER_BILL_MISSING: ['合作方未推送', 'The partner has not pushed'],
  NO_CUTOFF: ['无法确定截止账期', 'The cutoff cannot be worked out'],
  AFTER_CUTOFF: ['晚于截止账期', 'After the cutoff'],
  BAD_ROW: ['该行有误', 'A bad row'],
  NOT_SETTLED: ['尚无最终结果', 'Not settled yet'],
  FOLLOWED_UP: ['已经补发', 'Already re-issued'],
  OPEN_BREAK: ['有未处理的差错', 'It has an open break'],
}

export const NOTICE_OUTCOMES: Codes<Schemas['NoticePage']['outcome']> = {
  DELIVERED: ['已送达', 'Delivered', 'good'],
  WAITING: ['发送中', 'Being sent', 'busy'],
  SKIPPED: ['已跳过', 'Skipped', 'plain'],
  NOT_SENT: ['未发出', 'Not sent', 'bad'],
  REFUSED: ['对方拒收', 'Refused', 'bad'],
  UNKNOWN: ['不确定是否送达', 'Not known to have arrived', 'unknown'],
  RECORDED_ONLY: ['仅记录', 'Recorded only', 'plain'],
}
