export default {
  noImports: [
    '还没有导入过文件。请依次导入合作方、项目公司、账户和账单。',
    'No files yet. Import partners, project companies, accounts and bills, in that order.',
  ],
  uploadFile: ['上传文件', 'Upload a file'],
  uploadExplained: [
    '支持 Excel 和 CSV。上传后先检查并预览，确认之后才会导入。',
    'Excel or CSV. It is checked and previewed first, and imported only when you confirm.',
  ],
  download: ['下载', 'Download'],
  downloadTemplate: ['下载模板', 'Download a template'],
  previewOnly: [
    '检查通过。下面是导入后的效果，目前还没有改动任何数据。',
    'The file is sound. Below is what it would do; nothing has changed yet.',
  ],
  confirmImport: ['确认导入', 'Import it'],
  confirmImportExplained: [
    '要么全部导入，要么都不导入。重复导入同一文件不会有影响。',
    'It is imported whole or not at all. Importing the same file again changes nothing.',
  ],
  discardImport: ['放弃', 'Discard'],
  discardExplained: ['这个文件不会导入。', 'This file will not be imported.'],
  statusesFollow: ['账单状态由后台任务更新。', 'A task brings the statuses of the bills up to date.'],
  errorCount: ['{count} 处错误', '{count} error | {count} errors'],
  mendAndUpload: ['没有导入任何一行。改正后请重新上传。', 'No row was imported. Mend the file and upload it again.'],
}
