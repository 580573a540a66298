export default {
  findPayment: ['查找付款', 'Find a payment'],
  paymentSearch: ['完整的户名、卡号、电站编号或流水号', 'A whole name, card, station or serial'],
  findPaymentHint: [
    '输入收款人信息，在所有付款单中查找付给他的每一笔款项。',
    'Name a payee to find each payment to them, across all orders.',
  ],
  noPaymentFound: [
    '没有找到。尚未审核通过的租金不在这里，请到“账户与账单”查看原因。',
    'None found. Rent that is not approved yet is not here: Accounts and bills says why.',
  ],
  paymentHistory: ['付款经过', 'History'],
  lineAndPart: ['第 {lineNo} 行，第 {partNo} / {partCount} 笔', 'Line {lineNo}, part {partNo} of {partCount}'],
  paused: ['已暂停', 'Paused'],

  pausePayments: ['暂停推送', 'Pause'],
  pauseExplained: [
    '尚未推送的款项先不发出。已到银行的不受影响，查证照常进行。',
    'Unsent payments wait. Those at the bank are not affected, and queries go on.',
  ],
  resumePayments: ['恢复推送', 'Resume'],
  resumeExplained: [
    '未推送的款项继续发往银行；结果待确认的只会重新查证，不会重付。',
    'Unsent payments go to the bank. Those with an unknown outcome are only queried again, never paid again.',
  ],
  queryAgain: ['重新查证', 'Query again'],
  cancelPayments: ['撤销未推送', 'Cancel unsent'],
  cancelExplained: [
    '只撤销肯定没有到银行的款项，不能恢复。仍应支付的，之后须补发并重新审核。',
    'Only payments that are certainly not at the bank are cancelled, for good. What is still owed must be re-issued through review.',
  ],
  closePayments: ['关闭明细', 'Close them'],
  closeExplained: [
    '表示失败已告知客户，不再列入待办。不会移动资金，之后仍可补发。',
    'Records that the failures were reported, and takes them off Attention. No money moves; they can still be re-issued.',
  ],
  settleByHand: ['人工核销', 'Settle by hand'],
  settleExplained: [
    '请在原因中写明银行的凭证（如回单号）。对账单上没有，不等于没付。须由第二人复核后才生效。',
    "Cite the bank's evidence in the reason. Absence from a statement is not failure. It takes effect when a second person confirms.",
  ],
  evidenceShows: ['银行凭证表明', 'The evidence shows that'],
  askReversal: ['申请冲正', 'Ask for a reversal'],
  reverseList: ['按流水号申请冲正', 'Reverse a list of serials'],
  reverseExplained: [
    '请银行退回这些款项。须由第二人复核后才发往银行。',
    'Asks the bank to take these payments back, once a second person confirms.',
  ],
  someRefused: ['有 {count} 笔不适用，请去掉后再提交', '{count} cannot be included; choose again without them'],
}
