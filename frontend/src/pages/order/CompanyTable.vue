<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { type Column, PagedTable, PagePanel } from '@/components'
import { usePages } from '@/composables/usePages'

const { id } = defineProps<{ id: number }>()
const companies = usePages('/payment-orders/{id}/companies', () => ({ id }))

const columns: Column<Schemas['OrderCompany']>[] = [
  { field: 'companyName', label: 'company', as: 'prose' },
  { field: 'payAccountNumber', as: 'serial' },
  { field: 'payOpenBank', as: 'prose' },
  { field: 'payableCount', as: 'count' },
  { field: 'payableAmount', as: 'amount' },
  { field: 'paidAmount', as: 'amount' },
]
</script>

<template>
  <PagePanel><PagedTable :pages="companies" :columns /></PagePanel>
</template>
