export default {
  tasksHint: [
    '后台工作的进度。任务完成不等于款项到账。',
    'Work in the background. A finished task does not mean that money arrived.',
  ],
  taskSearch: ['任务编号或业务键的开头', 'The start of a task code or business key'],
  attempts: ['执行记录', 'Attempts'],
  noAttempts: ['还没有执行完的记录', 'No attempt has ended yet'],
  cannotCancel: ['这类任务不能取消。', 'This kind of task cannot be cancelled.'],

  rerunTask: ['重新执行', 'Rerun'],
  rerunTaskExplained: [
    '立即从中断处再执行一次，所有检查照常进行。失败次数不清零。',
    'Runs once more, now, from where it stopped, with every check. Its failures stay counted.',
  ],
  retryTask: ['恢复自动重试', 'Reset the retries'],
  retryTaskExplained: [
    '失败次数清零，从中断处继续；再失败会自动重试。',
    'Clears the failures and goes on from where it stopped. If it fails, it is tried again by itself.',
  ],
  triggerTask: ['继续执行', 'Continue'],
  triggerTaskExplained: ['解除停止，立即从中断处继续。', 'Lifts the stop, and goes on now from where it was.'],
  stopTask: ['停止', 'Stop'],
  stopTaskExplained: [
    '做完手上这一步后停下，直到有人让它继续。已完成的部分保留。',
    'It ends its present step, then waits until someone continues it. What is done stays done.',
  ],
  cancelTask: ['取消任务', 'Cancel the task'],
  cancelTaskExplained: [
    '剩下的部分不再执行，也不能再继续。已完成的部分不会撤回。',
    'The rest is never done, and it cannot be continued. What is done is not undone.',
  ],
  rerunOfAny: ['已完成的步骤不会重做。', 'Steps that are done are not done again.'],
  rerunOfPush: [
    '只推送肯定没有到银行的款项。已付款和结果待确认的不会再付。',
    'Only what is certainly not at the bank is sent. Nothing paid or unknown is paid again.',
  ],
  rerunOfQuery: [
    '只按原流水号向银行查证，不会产生新的付款。',
    'It follows up the existing serials with the bank, and makes no new payment.',
  ],
  rerunOfSideEffect: [
    '不会重新审核。已生成的批次不会重复生成，已送达的通知不会重发。',
    'The review is not repeated. No batch is built twice, and no delivered notice is sent again.',
  ],
  rerunOfRefresh: [
    '已刷新的账户不再重做。刷新只重算状态，不会付款。',
    'Accounts that are done are not redone. A refresh only works statuses out, and pays nothing.',
  ],
  rerunOfImport: [
    '文件会重新检查；要么全部导入，要么都不导入，不会重复。',
    'The file is checked again, then imported whole or not at all. Nothing is added twice.',
  ],

  refreshOf: ['{partner} 的账户', 'Accounts of {partner}'],
  sharedBy: ['由 {count} 个任务分担', 'Shared by {count} tasks'],
  rerunSkipped: ['重跑跳过的账户', 'Rerun skipped accounts'],
  rerunSkippedExplained: [
    '只刷新被跳过的账户，已成功的不再重做。请先按原因改正数据。',
    'Refreshes only the skipped accounts; the others are not redone. Mend the causes first.',
  ],
  stopRefresh: ['全部停止', 'Stop all'],
  resumeRefresh: ['全部继续', 'Continue all'],
  cancelRefresh: ['全部取消', 'Cancel all'],
  wholeRefreshExplained: [
    '作用于本次刷新所有未完成的任务。已刷新的账户保留。',
    'Applies to every unfinished task of this refresh. Accounts that are done stay done.',
  ],
}
