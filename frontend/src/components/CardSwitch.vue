<script setup lang="ts">
import { can } from '@/composables/session'
import { t } from '@/words'

const shown = defineModel<boolean>()
</script>

<template>
  <el-checkbox v-if="can('VIEW_CARDS')" v-model="shown" :title="t('showCardsHint')">{{ t('showCards') }}</el-checkbox>
</template>
