export default {
  statements: ['对账单', 'Statements'],
  noStatements: [
    '还没有对账单。可以向银行获取，或上传银行的文件。',
    "No statements yet. Fetch them, or upload the bank's file.",
  ],
  fetchedStatement: ['从银行获取的对账单', 'Fetched from the bank'],
  uploadStatement: ['上传对账单', 'Upload a statement'],
  uploadStatementExplained: [
    '银行的对账单或结果文件：Excel、CSV 或 ISO 20022。重复或重叠的文件不会重复记账。',
    "The bank's statement or result file: Excel, CSV or ISO 20022. A repeated or overlapping one adds nothing.",
  ],
  statementAccountHint: [
    '文件是这家公司付款账户的对账单。按其通道里保存的列名读取。',
    "The file is of this company's paying account. The column names saved with its gateway apply.",
  ],
  statementPeriodHint: [
    '仅当文件包含该账户这些日期的全部交易时填写，并须选择付款公司。',
    'Only if the file has every booking of that account in these days. It needs the company.',
  ],
  fetchStatements: ['获取对账单', 'Fetch statements'],
  fetchExplained: [
    '向每个已连接的银行获取对账单并核对。不会付款。',
    'Asks each connected bank for its statement, and matches it. It pays nothing.',
  ],
  fetchPeriodHint: ['留空则从上次获取处到今天。', 'Left empty: from the last one fetched, until today.'],

  breaks: ['差错', 'Breaks'],
  breaksHint: [
    '差错处理之前，相关的款项和账单不能再付',
    'A break blocks its payment and its bill until it is resolved',
  ],
  noBreaks: ['没有差错', 'No breaks'],
  showResolved: ['查看已处理的', 'Show resolved ones'],
  showAllOrders: ['显示所有付款单的差错', 'Show those of all orders'],
  resolveBreak: ['处理差错', 'Resolve'],
  resolveAlike: ['处理本批同类差错', 'Resolve all like it in the batch'],
  resolveExplained: [
    '处理后解除对款项和账单的阻止。请在原因中写明依据。',
    'This unblocks the payment and its bill. Give the evidence in the reason.',
  ],
  explainingTakesTwo: [
    '银行可能已经付款，所以须第二人复核。复核之前，差错继续阻止付款。',
    'The bank may have paid this, so a second person must countersign. Until then the break goes on blocking.',
  ],
  explanationsToConfirm: ['待复核的差错说明', 'Explanations to countersign'],
  confirmExplanationExplained: [
    '请亲自核对银行凭证。复核通过后这些款项可以再付，若其实已付就会重复付款。',
    "Check the bank's evidence yourself. These payments can then be made again, and would be paid twice if the bank did pay.",
  ],
  whatTheBankSaid: ['银行的记录', 'What the bank has said'],

  suspended: ['挂账', 'Suspended'],
  suspendedHint: [
    '对账单会自动确认；也可打开付款单，凭银行证明人工核销',
    "A statement settles them. With the bank's evidence, open the order and settle by hand",
  ],
  noneSuspended: ['每一笔款项的结果都已明确', 'Every outcome is known'],
  settlements: ['人工核销', 'Settlements by hand'],
  andMorePayments: ['另有 {count} 笔，见批次 {batchNo}', '{count} more, in the batch {batchNo}'],
  secondPersonConfirm: ['复核通过', 'Countersign'],
  confirmSettlementExplained: [
    '请亲自核对银行凭证。记为未付款的款项可以补发，若其实已付就会重复付款。',
    "Check the bank's evidence yourself. What is recorded as not paid can be re-issued, and would be paid twice if the bank did pay.",
  ],
  confirmReversalExplained: [
    '复核通过后，立即请银行退回这些款项。',
    'The bank is asked at once to take these payments back.',
  ],
  decline: ['不同意', 'Decline'],
  declineExplained: ['申请作废，款项保持原状。', 'The request lapses, and the payments stay as they are.'],

  reversals: ['冲正', 'Reversals'],
  reversalNumber: ['冲正申请 {number}', 'Reversal {number}'],
  noReversals: [
    '没有冲正。要冲正，请在付款单的推送明细中勾选已付款项。',
    "No reversals. To ask for one, tick paid payments on their order's page.",
  ],

  ledger: ['总账', 'Ledger'],
  balances: ['科目余额', 'Balances'],
  balancesHint: ['借方为正，贷方为负', 'Debits are positive, credits negative'],
  ledgerEntries: ['分录', 'Entries'],
  redLetter: ['红字', 'Red letter'],
  rentBook: ['租金', 'Rent'],
  payableBook: ['应付', 'Payable'],
  inTransitBook: ['在途', 'In transit'],
  suspenseBook: ['挂账', 'Suspense'],
  bankBook: ['银行', 'Bank'],

  monthEnd: ['月结', 'Month end'],
  noReport: ['这个月还没有月结报表', 'This month has no report yet'],
  workOutReport: ['计算报表', 'Work it out'],
  workOutExplained: [
    '按现有账单和付款重新计算这个月的草稿。',
    "Works this month's draft out from the bills and payments as they are now.",
  ],
  freezeReport: ['冻结', 'Freeze'],
  freezeExplained: [
    '冻结后报表永远不再改变，之后的变动计入以后的月份。',
    'A frozen report never changes again. Later changes count in later months.',
  ],
  draftAt: ['草稿，计算于 {time}', 'A draft, worked out {time}'],
  frozenByAt: ['{name} 冻结于 {time}', 'Frozen by {name}, {time}'],
  openingInMonth: ['期初', 'Opening'],
  rentInMonth: ['+ 租金', '+ Rent'],
  deductionsInMonth: ['− 抵扣', '− Deductions'],
  paidInMonth: ['− 已付', '− Paid'],
  returnedInMonth: ['+ 退票与冲正', '+ Returned, reversed'],
  closingInMonth: ['= 期末', '= Closing'],
}
