<script setup lang="ts">
import {
  CircleCheckFilled,
  CircleCloseFilled,
  Clock,
  QuestionFilled,
  Refresh,
  Remove,
  VideoPause,
  WarningFilled,
} from '@element-plus/icons-vue'
import type { Tone } from '@/codes'

defineProps<{ tone: Tone }>()

const ICONS = {
  good: CircleCheckFilled,
  busy: Refresh,
  waiting: Clock,
  paused: VideoPause,
  warning: WarningFilled,
  bad: CircleCloseFilled,
  unknown: QuestionFilled,
  plain: Remove,
}
</script>

<template>
  <component :is="ICONS[tone]" class="icon" :class="`tone-${tone}`" aria-hidden="true" />
</template>

<style scoped>
.icon {
  flex: none;
  width: 1.08em;
  height: 1.08em;
  color: var(--tone);
  vertical-align: -0.18em;
}
</style>
