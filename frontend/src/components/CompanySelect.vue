<script setup lang="ts" generic="Value extends string | string[]">
import { useCompanies } from '@/composables/parties'

const companyNo = defineModel<Value>()
const companies = useCompanies()
</script>

<template>
  <el-select v-model="companyNo" filterable>
    <el-option
      v-for="company in companies"
      :key="company.id"
      :value="company.companyNo"
      :label="`${company.companyNo} ${company.companyName} ${company.payAccountNumber}`"
    />
  </el-select>
</template>
