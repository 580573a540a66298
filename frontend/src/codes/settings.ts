import type { Schemas } from '@/api/types'
import type { Codes } from '.'

export const CYCLES: Codes<Schemas['Partner']['paymentCycle']> = {
  MONTHLY_PREVIOUS: ['月付，付到上月', 'Monthly, up to last month'],
  MONTHLY_CURRENT: ['月付，付到当月', 'Monthly, up to this month'],
  QUARTERLY: ['季付', 'Quarterly'],
  HALF_YEARLY: ['半年付', 'Half-yearly'],
  YEARLY: ['年付', 'Yearly'],
  GENERATED_BILLS: ['按已出账单', 'Up to the latest bill'],
  COMPOSITE: ['按备案方式和分成规则', 'By filing mode and share rule'],
}

export const ROLES: Codes<Schemas['Person']['roles'][number]> = {
  viewer: ['查看', 'Viewer'],
  operator: ['经办', 'Operator'],
  reviewer: ['审核', 'Reviewer'],
  treasurer: ['资金', 'Treasurer'],
  admin: ['管理员', 'Admin'],
}

export const GATEWAY_KINDS: Codes<Schemas['Gateway']['kind']> = {
  TJB_PAYMENT: ['司库直连，逐笔受理', 'Direct, answers line by line'],
  BATCH_PAYMENT: ['司库直连，整批受理', 'Direct, answers the batch whole'],
  MANUAL_FILE: ['网银文件', 'Files for web banking'],
  ISO20022: ['ISO 20022 文件', 'ISO 20022 files'],
}

export const GATEWAY_LIMITS = {
  maxInFlight: ['同时进行的请求数', 'Requests at once'],
  maxPerSecond: ['每秒请求数', 'Requests a second'],
  breakerPercent: ['失败或不明超过此比例（%）时暂停', 'Pause above this share (%) failed or unknown'],
  breakerMinimum: ['少于此笔数不暂停', 'Never pause for fewer payments than'],
} satisfies Codes

/** The server describes each gateway's settings; these are their names. */
export const GATEWAY_SETTINGS: Codes = {
  url: ['银行接口地址', "The bank's address"],
  clientId: ['客户号', 'Client id'],
  secret: ['签名密钥', 'Signing secret'],
  timeoutSeconds: ['等待答复的秒数', 'Seconds to wait for an answer'],
  dropsRepeatsSeconds: ['银行对重复流水号去重的秒数', 'Seconds in which the bank drops a repeated serial'],
  enforcesNotAfter: ['银行会拒绝过期的请求', 'The bank refuses a request that is past its time'],
  reverses: ['银行支持冲正', 'The bank takes reversals'],
  reportsBalance: ['银行提供余额', 'The bank reports the balance'],
  servesStatements: ['银行提供对账单', 'The bank serves statements'],
  failedLinesNotDebited: ['整批记账时，失败的行不扣款', 'A batch debit leaves failed lines out'],
  statementColumns: ['对账单的列名（常见列名无需填写）', "Its statements' own column names"],
  format: ['文件格式', 'File format'],
  columns: ['付款文件的列', 'Columns of the payment file'],
  remarkLength: ['附言最大长度', 'Longest remark'],
  totalRow: ['加合计行', 'Add a row of totals'],
  folder: ['收发文件的目录', 'Folder of the outbox and inbox'],
  version: ['报文版本', 'Message version'],
  batchBooking: ['请银行整批记账', 'Ask the bank to book the batch as one'],
  quietSeconds: ['收到的文件静置多少秒后读取', 'Seconds that a received file must lie still'],
}

export const BANK_FILE_FIELDS: Codes = {
  ROW_NUMBER: ['序号', 'Row number'],
  PAYEE_NAME: ['户名', 'Payee'],
  PAYEE_CARD: ['卡号', 'Card'],
  PAYEE_BANK: ['开户行', "Payee's bank"],
  AMOUNT: ['金额', 'Amount'],
  CURRENCY: ['币种', 'Currency'],
  REMARK: ['附言（含流水号）', 'Remark, with the serial'],
  SERIAL: ['流水号', 'Serial'],
  BATCH_NO: ['批次号', 'Batch number'],
  PAY_ACCOUNT_NAME: ['付款户名', "Paying account's name"],
  PAY_ACCOUNT_NUMBER: ['付款账号', 'Paying account'],
  TEXT: ['固定文字', 'Fixed text'],
}

export const STATEMENT_FIELDS: Codes = {
  day: ['交易日', 'Day'],
  booking_day: ['记账日', 'Booking day'],
  debit: ['借方金额', 'Debit amount'],
  credit: ['贷方金额', 'Credit amount'],
  amount: ['金额', 'Amount'],
  direction: ['借贷方向', 'Direction'],
  status: ['状态', 'Status'],
  reason: ['失败原因', 'Reason for failure'],
  reference: ['我方流水号', 'Our serial'],
  batch_reference: ['批次号', 'Batch number'],
  bank_reference: ['银行流水号', "The bank's reference"],
  payee_card: ['对方账号', "Payee's card"],
  payee_name: ['对方户名', "Payee's name"],
  own_account: ['本方账号', 'Our account'],
  remark: ['附言', 'Remark'],
}
