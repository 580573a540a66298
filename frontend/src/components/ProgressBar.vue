<script setup lang="ts">
import { formatCount } from '@/format'

/** A task's counters. Nothing is shown unless the task has counted. */
defineProps<{ counters?: Record<string, unknown> }>()
</script>

<template>
  <span v-if="typeof counters?.done === 'number' && typeof counters.total === 'number' && counters.total" class="state">
    <progress :value="counters.done" :max="counters.total" />
    {{ formatCount(counters.done) }} / {{ formatCount(counters.total) }}
  </span>
</template>

<style scoped>
progress {
  width: 72px;
  height: 5px;
  margin-right: 3px;
  appearance: none;
}
progress::-webkit-progress-bar {
  background: var(--line);
}
progress::-webkit-progress-value {
  background: var(--accent);
}
</style>
