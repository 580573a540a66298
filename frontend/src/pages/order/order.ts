import type { Schemas } from '@/api/types'
import type { Code } from '@/codes'
import { caller } from '@/composables/session'
import { sumAmounts } from '@/format'

export type Order = Schemas['OrderDetail']
export type Payments = Schemas['PaymentSummary']
export type Tile = Schemas['BatchTile']
export type Line = Schemas['OrderLine']

export const isUnderWay = ({ status }: Order) => ['ASSEMBLING', 'IN_REVIEW', 'WAIT_PAY'].includes(status)

export const awaitsVerdict = (order: Order) =>
  order.status === 'IN_REVIEW' && (!order.review || order.review.task?.exhausted === true)

export const isOwnOrder = (order: Order) => order.createdBy === caller.value?.name

export function totalIn(payments: Payments, ...statuses: Schemas['Detail']['status'][]) {
  const states = payments.states.filter(({ status }) => statuses.includes(status))
  return {
    count: states.reduce((sum, { count }) => sum + count, 0),
    amount: sumAmounts(states.map(({ amount }) => amount)),
  }
}

export function reviewResult(order: Order): Code {
  if (order.approvedAt) return ['审核通过', 'Approved', 'good']
  if (order.status === 'REJECTED') return ['已驳回', 'Rejected', 'bad']
  if (order.status !== 'IN_REVIEW') return ['未审核', 'Not reviewed', 'plain']
  return order.review
    ? ['正在执行审核结论', 'Carrying out the verdict', 'busy']
    : ['等待审核', 'Awaits review', 'waiting']
}

/** Nothing where the order's own status says it. */
export function paymentResult(order: Order, payments?: Payments): Code | undefined {
  if (!order.approvedAt) return ['尚未付款', 'Nothing paid', 'plain']
  if (order.status !== 'WAIT_PAY') return
  if (order.paymentType === 'OFFLINE') return ['等待线下付款', 'Awaits offline payment', 'waiting']
  if (!payments) return ['准备推送', 'Preparing to send', 'busy']
  if (payments.batches.some((batch) => batch.stopReason && batch.unsent)) return ['已暂停', 'Paused', 'paused']
  if (payments.groups.unknown.count) return ['有结果待确认', 'Some outcomes are unknown', 'unknown']
  return ['付款中', 'Being paid', 'busy']
}
