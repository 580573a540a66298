<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { IMPORT_KINDS, IMPORT_STATUSES } from '@/codes/files'
import { CodeSelect, type Column, PagedTable, PageHeading, PagePanel } from '@/components'
import { pollWhile } from '@/composables/polling'
import { useFilters } from '@/composables/useFilters'
import { usePages } from '@/composables/usePages'
import { toImport } from '@/links'
import { isMoving } from '@/pages/tasks/state'
import { t } from '@/words'
import ExportDialog from './ExportDialog.vue'
import UploadAction from './UploadAction.vue'

const filters = useFilters<{ kind: keyof typeof IMPORT_KINDS; status: keyof typeof IMPORT_STATUSES }>('kind', 'status')
const imports = usePages('/imports', () => ({ ...filters }))
pollWhile(() => imports.data?.some(({ task }) => task && isMoving(task)))

const columns: Column<Schemas['Import']>[] = [
  { field: 'fileName', label: 'file', as: 'prose', to: ({ id }) => toImport(id) },
  { field: 'kind', codes: IMPORT_KINDS },
  { field: 'status', codes: IMPORT_STATUSES },
  { field: 'rows', as: 'count' },
  { field: 'amount', as: 'amount' },
  { field: 'createdBy', label: 'uploadedBy', as: 'actor' },
  { field: 'createdAt', label: 'time', as: 'time' },
]
</script>

<template>
  <PageHeading :title="t('imports')">
    <template #actions>
      <ExportDialog />
      <UploadAction />
    </template>
  </PageHeading>
  <PagePanel>
    <template #filters>
      <CodeSelect v-model="filters.kind" :codes="IMPORT_KINDS" :filter="t('kind')" />
      <CodeSelect v-model="filters.status" :codes="IMPORT_STATUSES" :filter="t('status')" />
    </template>
    <PagedTable :pages="imports" :columns :empty="filters.kind || filters.status ? 'nothingMatches' : 'noImports'" />
  </PagePanel>
</template>
