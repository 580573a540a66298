<script setup lang="ts" generic="Data">
import type { Reading } from '@/composables/useRead'
import { t } from '@/words'
import ProblemNotice from './ProblemNotice.vue'

defineProps<{ reading: Reading<Data> }>()
defineSlots<{ default(shown: { data: Data }): unknown }>()
</script>

<template>
  <ProblemNotice v-if="reading.problem" :problem="reading.problem" class="load-problem">
    <el-button size="small" @click="reading.reload()">{{ t('tryAgain') }}</el-button>
  </ProblemNotice>
  <slot v-if="reading.data !== undefined" :data="reading.data" />
  <el-skeleton
    v-else-if="!reading.problem"
    class="padded"
    :rows="3"
    animated
    role="status"
    :aria-label="t('loading')"
  />
</template>
