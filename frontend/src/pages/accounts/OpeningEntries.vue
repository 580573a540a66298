<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { OPENING_KINDS } from '@/codes/accounts'
import { ActionButton, ACTIONS, type Column, DataTable, PagePanel } from '@/components'
import { useRead } from '@/composables/useRead'
import { t } from '@/words'

const { id } = defineProps<{ id: number }>()
const entries = useRead('/accounts/{id}/openings', () => ({ id }))

const columns: Column<Schemas['OpeningEntry']>[] = [
  { field: 'kind', codes: OPENING_KINDS },
  { field: 'amount', as: 'amount' },
  { field: 'valid', as: 'yesNo' },
  { field: 'createdBy', label: 'actor', as: 'actor' },
  { field: 'createdAt', label: 'time', as: 'time' },
  ACTIONS,
]
</script>

<template>
  <PagePanel v-if="entries.data?.length" :title="t('openings')" :hint="t('openingsHint')">
    <DataTable :rows="entries.data.map((entry) => ({ ...entry, key: entry.kind + entry.id }))" :columns row-key="key">
      <template #actions="{ row }">
        <ActionButton
          label="withdrawOpening"
          explain="withdrawExplained"
          needs="IMPORT"
          look="link"
          :offered="row.valid"
          :submit="
            (api, reason) =>
              api.post('/accounts/{id}/withdraw-opening', { id }, { kind: row.kind, entryId: row.id, reason })
          "
        />
      </template>
    </DataTable>
  </PagePanel>
</template>
