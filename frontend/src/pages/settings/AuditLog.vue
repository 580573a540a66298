<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { AUDIT_AREAS, AUDIT_VERBS } from '@/codes/audit'
import { CodeSelect, type Column, PagedTable, PagePanel, SearchBox } from '@/components'
import { useFilters } from '@/composables/useFilters'
import { usePages } from '@/composables/usePages'
import { inLanguage, t } from '@/words'
import AuditChange from './AuditChange.vue'

const filters = useFilters('by', 'action', 'target')
const entries = usePages('/audit', () => ({ ...filters }))

function areaOf(action: string) {
  const area = AUDIT_AREAS[action.split('.')[0]!]
  return area && inLanguage(area)
}

function verbOf(action: string) {
  const verb = AUDIT_VERBS[action.split('.').at(-1)!]
  return verb ? inLanguage(verb) : action
}

const columns: Column<Schemas['AuditEntry']>[] = [
  { field: 'createdAt', label: 'time', as: 'time' },
  { field: 'actor', as: 'actor' },
  { value: ({ action }) => areaOf(action), label: 'kind' },
  { value: ({ action }) => verbOf(action), label: 'actions' },
  { field: 'target', as: 'prose' },
  { field: 'reason', as: 'prose' },
  { slot: 'change', label: 'beforeAndAfter', as: 'prose' },
]
</script>

<template>
  <PagePanel>
    <template #filters>
      <SearchBox v-model="filters.by" :label="t('actor')" />
      <CodeSelect v-model="filters.action" :codes="AUDIT_AREAS" :filter="t('kind')" />
      <SearchBox v-model="filters.target" :label="t('auditTargetSearch')" />
    </template>
    <PagedTable :pages="entries" :columns empty="nothingMatches">
      <template #change="{ row }"><AuditChange :entry="row" /></template>
    </PagedTable>
  </PagePanel>
</template>
