<script setup lang="ts">
import { usePartners } from '@/composables/parties'
import { t } from '@/words'

defineProps<{ filter?: boolean }>()
const partnerId = defineModel<string>()
const partners = usePartners()
</script>

<template>
  <el-select
    v-model="partnerId"
    filterable
    :class="{ filter }"
    :clearable="filter"
    :placeholder="filter ? t('partner') : undefined"
    :aria-label="t('partner')"
  >
    <el-option
      v-for="partner in partners"
      :key="partner.id"
      :value="String(partner.id)"
      :label="`${partner.partnerNo} ${partner.partnerName}`"
    />
  </el-select>
</template>
