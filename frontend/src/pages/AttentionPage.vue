<script setup lang="ts">
import type { Schemas } from '@/api/types'
import type { Tone } from '@/codes'
import { ACTIONS, type Column, DataTable, PageHeading, PagePanel, ToneIcon, WhenLoaded } from '@/components'
import { pollWhile, SELDOM_MS } from '@/composables/polling'
import { useRead } from '@/composables/useRead'
import { toAccount, toImport, toOrder, toReversal, toStatement, toTask } from '@/links'
import { t } from '@/words'

type Item = Schemas['AttentionItem']

const PAGES: Record<Item['subject'], (id: number | null) => string | undefined> = {
  ACCOUNT: toAccount,
  BREAK: () => '/reconciliation/breaks',
  EXPLANATION: () => '/reconciliation/breaks',
  GATEWAY: () => '/settings/gateways',
  IMPORT: toImport,
  INSTALLATION: () => '/settings/maintenance',
  ORDER: toOrder,
  REVERSAL: toReversal,
  SETTLEMENT: () => '/reconciliation/suspended',
  STATEMENT: toStatement,
  TASK: toTask,
}
const TONES: Record<string, Tone> = {
  unknown_payments: 'unknown',
  failed_payments: 'bad',
  exhausted_task: 'bad',
  verify_finding: 'bad',
  paused_order: 'paused',
  stopped_task: 'paused',
}
const toneOf = ({ kind }: Item) => TONES[kind] ?? (/await|_to_/.test(kind) ? 'waiting' : 'warning')
const pageFor = (item: Item) => PAGES[item.subject]?.(item.subjectId)

const items = useRead('/attention', () => ({}))
pollWhile(() => true, SELDOM_MS)

const columns: Column<Item>[] = [
  { slot: 'what', label: 'whatAndNext', as: 'prose' },
  { field: 'count', as: 'count' },
  { field: 'amount', as: 'amount' },
  { field: 'since', label: 'waitingFor', as: 'age' },
  ACTIONS,
]
</script>

<template>
  <PageHeading :title="t('attention')">
    <span v-if="items.data?.length" class="muted">{{ t('attentionCount', { count: items.data.length }) }}</span>
  </PageHeading>
  <PagePanel>
    <WhenLoaded v-slot="{ data }" :reading="items">
      <DataTable v-if="data.length" :rows="data" :columns>
        <template #what="{ row }">
          <div class="what">
            <span><ToneIcon :tone="toneOf(row)" /></span>
            <div>
              <strong>{{ row.message }}</strong>
              <p class="muted small">{{ row.nextAction }}</p>
            </div>
          </div>
        </template>
        <template #actions="{ row }">
          <RouterLink v-if="pageFor(row)" :to="pageFor(row)!">{{ t('dealWithIt') }}</RouterLink>
        </template>
      </DataTable>
      <p v-else class="empty">
        <ToneIcon tone="good" />
        {{ t('allClear') }}
      </p>
    </WhenLoaded>
  </PagePanel>
</template>

<style scoped>
.what {
  display: flex;
  gap: 10px;
}
</style>
