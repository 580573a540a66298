<script setup lang="ts">
import { ROLES } from '@/codes/settings'
import { CodeSelect, FormField } from '@/components'
import { usePartners } from '@/composables/parties'
import { t } from '@/words'
import type { Access } from './access'

const roles = defineModel<Access['roles']>('roles')
const partnerIds = defineModel<Access['partnerIds']>('partnerIds')
const partners = usePartners()
</script>

<template>
  <FormField label="roles" hint="rolesHint"><CodeSelect v-model="roles" :codes="ROLES" multiple /></FormField>
  <FormField label="partner">
    <el-select
      :model-value="partnerIds ?? []"
      multiple
      filterable
      :placeholder="t('allPartners')"
      @change="partnerIds = $event.length ? $event : null"
    >
      <el-option v-for="partner in partners" :key="partner.id" :value="partner.id" :label="partner.partnerName" />
    </el-select>
  </FormField>
</template>
