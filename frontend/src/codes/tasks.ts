import type { Schemas } from '@/api/types'
import type { Codes } from '.'

type Attempt = Schemas['Attempt']

export const TASK_STATUSES: Codes<Schemas['Task']['status']> = {
  PENDING: ['等待执行', 'Waiting', 'waiting'],
  RUNNING: ['执行中', 'Running', 'busy'],
  SUCCESS: ['已完成', 'Finished', 'good'],
  FAILED: ['失败', 'Failed', 'bad'],
  CANCELLED: ['已取消', 'Cancelled', 'plain'],
}

/** What people are told, which also depends on a task's flags. */
export const TASK_STATES: Codes = {
  ...TASK_STATUSES,
  FAILED: ['失败，将自动重试', 'Failed; will be tried again', 'warning'],
  EXHAUSTED: ['失败，需人工处理', 'Failed; needs a person', 'bad'],
  STOPPING: ['正在停止', 'Stopping', 'paused'],
  STOPPED: ['已停止', 'Stopped', 'paused'],
  CANCELLING: ['正在取消', 'Cancelling', 'paused'],
  PREPARED: ['等待变更生效', 'Waiting for its change', 'waiting'],
  PARTIAL_SUCCESS: ['已完成，有账户被跳过', 'Finished, with accounts skipped', 'warning'],
}

export const TASK_TYPES: Codes = {
  FILE_IMPORT: ['导入文件', 'Import a file'],
  RESIDENT_INCOME_PAYMENT_STATUS_BULK_REFRESH: ['批量刷新账单状态', 'Refresh bill statuses'],
  RESIDENT_INCOME_PAYMENT_BILL_DIMENSION_SNAPSHOT_REFRESH: ['更新账单快照', 'Update bill snapshots'],
  RESIDENT_INCOME_PAYMENT_ORDER_ASSEMBLE: ['生成付款单', 'Assemble an order'],
  RESIDENT_INCOME_PAYMENT_ORDER_CANCEL: ['撤销付款单', 'Cancel an order'],
  RESIDENT_INCOME_PAYMENT_REVIEW_CALLBACK: ['执行审核结论', 'Carry out a verdict'],
  RESIDENT_INCOME_PAYMENT_REVIEW_CALLBACK_LOCK_RELEASE: ['释放不合格账单', 'Free unqualified bills'],
  RESIDENT_INCOME_PAYMENT_REVIEW_CALLBACK_REFRESH_SHARD: ['审核后刷新账单', 'Refresh bills after review'],
  RESIDENT_INCOME_PAYMENT_REVIEW_CALLBACK_SIDE_EFFECT: ['通知合作方或生成批次', 'Tell the partner, or build batches'],
  RESIDENT_INCOME_PAYMENT_BATCH_PUSH: ['推送批次', 'Send a batch'],
  RESIDENT_INCOME_PAYMENT_BATCH_QUERY: ['查证批次', 'Query a batch'],
  RESIDENT_INCOME_PAYMENT_ORDER_PUSH_ROLL_UP: ['汇总推送结果', 'Sum up what was sent'],
  RESIDENT_INCOME_PAYMENT_ORDER_ROLL_UP: ['汇总付款结果', 'Sum up what was paid'],
  RESIDENT_INCOME_PAYMENT_ORDER_BATCH_DISCARD: ['作废已撤销付款单的批次', 'Discard a cancelled order’s batches'],
  RESIDENT_INCOME_PAYMENT_SELECTION_APPLY: ['撤销或关闭明细', 'Cancel or close payments'],
  RESIDENT_INCOME_PAYMENT_OFFLINE_BOOKING: ['线下付款入账', 'Book offline payments'],
  RESIDENT_INCOME_PAYMENT_STATEMENT_FETCH: ['获取对账单', 'Fetch a statement'],
  RESIDENT_INCOME_PAYMENT_STATEMENT_MATCH: ['协助核对对账单', 'Help to match a statement'],
  RESIDENT_INCOME_PAYMENT_STATEMENT_IMPORT: ['核对对账单', 'Match a statement'],
  RESIDENT_INCOME_PAYMENT_REVERSAL: ['冲正', 'Reverse payments'],
  RESIDENT_INCOME_PAYMENT_MONTH_END_REPORT: ['计算月结报表', 'Work out a month-end report'],
  RESIDENT_INCOME_PAYMENT_RESTORE_CHECK: ['恢复后向银行核实', 'Check with the banks after a restore'],
  CALENDAR_JOB: ['定时作业', 'Scheduled job'],
  REQUESTED_JOB: ['手动执行的作业', 'Job run by hand'],
  ALERT_WEBHOOK: ['发送告警', 'Send an alert'],
}

export const SIDE_EFFECTS: Codes = {
  PARTNER_BILL_REVIEW_RESULT_PUSH: ['通知合作方审核结果', 'Tell the partner the verdict'],
  PAYMENT_RESULT_BASE_DATA_BUILD: ['生成推送批次', 'Build batches'],
  UNQUALIFIED_PARTNER_BILL_PUSH: ['记录不合格账单', 'Record unqualified bills'],
}

export const TRIGGERS: Codes<Attempt['trigger']> = {
  SCHEDULE: ['定时', 'On schedule'],
  KICK: ['即时', 'At once'],
  MANUAL: ['人工', 'By a person'],
}

export const ATTEMPT_OUTCOMES: Codes<Attempt['outcome']> = {
  DONE: ['完成', 'Finished', 'good'],
  FAILED: ['失败', 'Failed', 'bad'],
  REFUSED: ['无法执行', 'Cannot be done', 'bad'],
  BLOCKED: ['条件未满足', 'Had to wait', 'waiting'],
  PAUSED: ['按计划暂歇', 'Paused as planned', 'paused'],
  CANCELLED: ['已取消', 'Cancelled', 'plain'],
  LEASE_EXPIRED: ['中断，已被接管', 'Broke off; taken over', 'warning'],
}
