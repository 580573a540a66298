import type { Schemas } from '@/api/types'
import type { Codes } from '.'

/** In the order in which a new installation needs them. */
export const IMPORT_KINDS: Codes<Schemas['ImportUploadRequest']['kind']> = {
  partners: ['合作方', 'Partners'],
  companies: ['项目公司', 'Project companies'],
  accounts: ['小单账户', 'Platform accounts'],
  'partner-accounts': ['合作方账户', 'Partner accounts'],
  bills: ['小单账单', 'Platform bills'],
  'partner-bills': ['合作方账单', 'Partner bills'],
  'offline-payments': ['线下付款', 'Offline payments'],
}

export const EXPORT_KINDS: Codes = {
  ...IMPORT_KINDS,
  statuses: ['账单状态', 'Bill statuses'],
  totals: ['账户汇总', 'Account totals'],
  orders: ['付款单', 'Orders'],
  lines: ['付款明细', 'Order lines'],
  details: ['推送明细', 'Payments'],
  failures: ['失败明细', 'Failed payments'],
  breaks: ['差错', 'Breaks'],
  ledger: ['总账分录', 'Ledger'],
  'month-end': ['月结报表', 'Month-end reports'],
}

export const FILE_FORMATS: Codes = { xlsx: ['Excel', 'Excel'], csv: ['CSV', 'CSV'] }

export const IMPORT_STATUSES: Codes<Schemas['Import']['status']> = {
  CHECKING: ['检查中', 'Being checked', 'busy'],
  CHECKED: ['待确认', 'Awaits confirmation', 'waiting'],
  IMPORTING: ['导入中', 'Being imported', 'busy'],
  IMPORTED: ['已导入', 'Imported', 'good'],
  REFUSED: ['有错误，未导入', 'Has errors; not imported', 'bad'],
  DISCARDED: ['已放弃', 'Discarded', 'plain'],
}
