<script setup lang="ts">
import { ref, shallowRef } from 'vue'
import type { Writer } from '@/api/client'
import { ActionButton, CompanySelect, FileInput, FormField } from '@/components'
import { caller } from '@/composables/session'
import { follow } from '@/composables/following'
import { toStatement } from '@/links'

defineProps<{ look?: 'small' }>()

type Days = [string, string] | null

const file = shallowRef<File>()
const companyNo = ref<string>()
// Kept apart: the days of an upload vouch that the file is complete.
const coveredDays = ref<Days>(null)
const fetchedDays = ref<Days>(null)

function upload(api: Writer) {
  const [periodFrom, periodTo] = coveredDays.value ?? []
  return api.post('/statements/upload', {}, { file: file.value!, companyNo: companyNo.value, periodFrom, periodTo })
}

const fetchStatements = (api: Writer) =>
  api.post('/statements/fetch', {}, { since: fetchedDays.value?.[0], until: fetchedDays.value?.[1] })
</script>

<template>
  <ActionButton
    label="uploadStatement"
    explain="uploadStatementExplained"
    needs="PAY"
    reason="none"
    :look
    :offered="caller?.allPartners"
    :ready="Boolean(file)"
    :submit="upload"
    @done="$router.push(toStatement($event.id)!)"
  >
    <FileInput v-model="file" accept=".csv,.txt,.xlsx,.xls,.xml" />
    <FormField label="payingCompany" hint="statementAccountHint" optional>
      <CompanySelect v-model="companyNo" clearable />
    </FormField>
    <FormField label="period" hint="statementPeriodHint" optional>
      <el-date-picker v-model="coveredDays" type="daterange" value-format="YYYY-MM-DD" />
    </FormField>
  </ActionButton>
  <ActionButton
    label="fetchStatements"
    explain="fetchExplained"
    needs="PAY"
    reason="none"
    :look
    :offered="caller?.allPartners"
    :submit="fetchStatements"
    @done="follow($event.tasks)"
  >
    <FormField label="period" hint="fetchPeriodHint" optional>
      <el-date-picker v-model="fetchedDays" type="daterange" value-format="YYYY-MM-DD" />
    </FormField>
  </ActionButton>
</template>
