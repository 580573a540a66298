<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { NOTICE_OUTCOMES } from '@/codes/orders'
import { ACTIONS, type Column, PagedTable, PagePanel } from '@/components'
import { useFilters } from '@/composables/useFilters'
import { usePages } from '@/composables/usePages'
import { t } from '@/words'

const { orderId } = defineProps<{ orderId: number }>()
const filters = useFilters('notice')
const notices = usePages('/notices', () => ({ orderId }), { limit: 100 })
const tries = usePages('/notices/{id}/tries', () => ({ id: Number(filters.notice) }), {
  name: 'Try',
  enabled: () => filters.notice,
})

const columns: Column<Schemas['NoticePage']>[] = [
  { value: (notice) => `${notice.pageNo} / ${notice.pageCount}`, label: 'noticePage' },
  { field: 'lineCount', as: 'count' },
  { field: 'outcome', codes: NOTICE_OUTCOMES },
  { field: 'cause', label: 'note', as: 'prose' },
  { field: 'completedAt', label: 'time', as: 'time' },
  ACTIONS,
]
const tryColumns: Column<Schemas['DeliveryTry']>[] = [
  { field: 'startedAt', as: 'time' },
  { field: 'askedBy', label: 'actor', as: 'actor' },
  { field: 'outcome', codes: NOTICE_OUTCOMES },
  { field: 'cause', label: 'note', as: 'prose' },
]
</script>

<template>
  <PagePanel v-if="filters.notice" :title="t('attempts')">
    <PagedTable :pages="tries" :columns="tryColumns" />
  </PagePanel>
  <PagePanel>
    <PagedTable :pages="notices" :columns>
      <template #actions="{ row }">
        <el-button link type="primary" @click="filters.notice = String(row.id)">
          {{ t('tryCount', { count: row.tryCount }) }}
        </el-button>
      </template>
    </PagedTable>
  </PagePanel>
</template>
