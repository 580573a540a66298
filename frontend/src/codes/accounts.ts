import type { Schemas } from '@/api/types'
import type { Codes } from '.'

type Bill = Schemas['Bill']

export const BILL_STATUSES: Codes<Bill['paymentStatus']> = {
  NOTHING_TO_PAY: ['无需付款', 'Nothing to pay', 'plain'],
  UNPAID: ['未付款', 'Unpaid', 'waiting'],
  IN_REVIEW: ['付款审核', 'In review', 'waiting'],
  AWAITING_PAYMENT: ['待付款', 'Awaiting payment', 'busy'],
  PAID: ['已付款', 'Paid', 'good'],
  PARTLY_PAID: ['部分付款', 'Partly paid', 'warning'],
  FAILED: ['付款失败', 'Payment failed', 'bad'],
  PARTNER_NOT_PUSHED: ['合作方未推送', 'Partner has not pushed', 'plain'],
}

export const RENT_CHECKS: Codes<Bill['preRentCheckResult']> = {
  PASSED: ['通过', 'Passed'],
  EXCEEDS_AVAILABLE: ['超过可付余额', 'More than is available', 'warning'],
  SMALL_BILL_MISSING: ['缺少小单账单', 'No platform bill', 'warning'],
  PARTNER_BILL_MISSING: ['缺少合作方账单', 'No partner bill'],
}

export const RESULT_SOURCES: Codes<Schemas['Payment']['source']> = {
  TREASURY_RESERVED: ['司库付款', 'Treasury'],
  OFFLINE_IMPORT: ['线下付款', 'Offline'],
}

export const OPENING_KINDS: Codes<Schemas['OpeningEntry']['kind']> = {
  PAID: ['期初已付', 'Opening paid'],
  PARTNER_PAID: ['合作方期初已付', "The partner's opening paid"],
  DEDUCTION: ['期初抵扣', 'Opening deduction'],
}

export const LISTINGS: Codes<Schemas['ListedAccount']['listing']> = {
  RETRYING: ['重试中', 'Being tried again', 'busy'],
  SKIPPED: ['已跳过', 'Skipped', 'warning'],
  NO_CUTOFF: ['无法确定截止账期', 'No cutoff', 'warning'],
}
