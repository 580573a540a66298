import type { Codes } from '.'

/** The start of each audited action's name. */
export const AUDIT_AREAS: Codes = {
  order: ['付款单', 'Order'],
  payments: ['推送明细', 'Payments'],
  batch: ['推送批次', 'Batch'],
  notice: ['通知合作方', 'Partner notice'],
  account: ['账户', 'Account'],
  opening: ['期初', 'Opening balance'],
  bill: ['账单', 'Bill'],
  import: ['导入', 'Import'],
  refresh: ['刷新', 'Refresh'],
  history: ['历史初始化', 'History'],
  statement: ['对账单', 'Statement'],
  break: ['差错', 'Break'],
  settlement: ['人工核销', 'Settlement'],
  reversal: ['冲正', 'Reversal'],
  month_end: ['月结', 'Month end'],
  cards: ['完整卡号', 'Full cards'],
  task: ['任务', 'Task'],
  partner: ['合作方', 'Partner'],
  company: ['项目公司', 'Project company'],
  gateway: ['付款通道', 'Gateway'],
  person: ['人员', 'Person'],
  token: ['接口令牌', 'Token'],
  maintenance: ['维护', 'Maintenance'],
  restore_hold: ['恢复后的保护', 'Hold after a restore'],
}
