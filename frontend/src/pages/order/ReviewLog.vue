<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { REVIEW_ACTIONS } from '@/codes/orders'
import { type Column, PagedTable, PagePanel } from '@/components'
import { usePages } from '@/composables/usePages'

const { id } = defineProps<{ id: number }>()
const entries = usePages('/payment-orders/{id}/review-log', () => ({ id }))

const columns: Column<Schemas['ReviewLog']>[] = [
  { field: 'createdAt', label: 'time', as: 'time' },
  { field: 'action', label: 'outcome', codes: REVIEW_ACTIONS },
  { field: 'person', label: 'actor', as: 'actor' },
  { field: 'submitRound', as: 'count' },
  { field: 'payableAmount', as: 'amount' },
  { field: 'comment', label: 'reason', as: 'prose' },
]
</script>

<template>
  <PagePanel><PagedTable :pages="entries" :columns /></PagePanel>
</template>
