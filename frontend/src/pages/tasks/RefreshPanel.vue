<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { LISTINGS } from '@/codes/accounts'
import { ActionButton, type Column, FactList, PagedTable, PagePanel } from '@/components'
import { pollWhile } from '@/composables/polling'
import { usePages } from '@/composables/usePages'
import { toAccount } from '@/links'
import { t, type Word } from '@/words'

type Refresh = Schemas['Refresh']

const { refresh } = defineProps<{ refresh: Refresh }>()
const listed = usePages('/refreshes/{id}/accounts', () => ({ id: refresh.id }), { name: 'Account', limit: 10 })
pollWhile(() => ['RUNNING', 'PENDING'].includes(refresh.status) || (refresh.finished && !refresh.snapshotsCaughtUp))

const counts = (...fields: (keyof Refresh & Word)[]) => fields.map((field) => ({ field, as: 'count' }) as const)
const facts: Column<Refresh>[] = [
  ...counts('total', 'succeeded', 'skipped', 'remaining'),
  ...(refresh.cutoffMonth ? counts('marked', 'notPushed', 'leftToRules') : counts('scopesSeen', 'scopesChanged')),
  refresh.cutoffMonth ? { field: 'cutoffMonth', as: 'month' } : { field: 'currentMonth', as: 'month' },
  { field: 'snapshotsCaughtUp', as: 'yesNo' },
]
const columns: Column<Schemas['ListedAccount']>[] = [
  { field: 'stationNo', to: (account) => toAccount(account.accountId) },
  { field: 'listing', label: 'status', codes: LISTINGS },
  { field: 'reason', as: 'prose' },
  { field: 'tries', as: 'count' },
  { field: 'rerunDone', as: 'yesNo' },
]
</script>

<template>
  <PagePanel
    :title="t('refreshOf', { partner: refresh.partnerName })"
    :hint="refresh.taskIds.length > 1 ? t('sharedBy', { count: refresh.taskIds.length }) : ''"
  >
    <template #actions>
      <ActionButton
        v-for="control in ['cancel', 'stop', 'resume'] as const"
        :key="control"
        :label="`${control}Refresh`"
        explain="wholeRefreshExplained"
        needs="CONTROL_TASKS"
        look="small"
        :offered="refresh.taskIds.length > 1 && !refresh.finished"
        :submit="(api, reason) => api.post(`/refreshes/{id}/${control}`, { id: refresh.id }, { reason })"
      />
      <ActionButton
        label="rerunSkipped"
        explain="rerunSkippedExplained"
        needs="REFRESH"
        look="primary"
        reason="none"
        :offered="refresh.canRerun"
        :submit="(api) => api.post('/refreshes/{id}/rerun-skipped', { id: refresh.id })"
        @done="$router.push(`/tasks/${$event.task.id}`)"
      />
    </template>
    <FactList class="padded" :row="refresh" :facts />
    <PagedTable v-if="listed.data?.length || listed.problem" :pages="listed" :columns row-key="accountId" />
  </PagePanel>
</template>
