<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { NoticeBox } from '@/components'
import { t } from '@/words'

const SHOWN = 5
defineProps<{ preview?: Schemas['ProposalPreview'] }>()
</script>

<template>
  <NoticeBox v-if="preview?.refusedCount" tone="warning">
    <strong>{{ t('someRefused', { count: preview.refusedCount }) }}</strong>
    <p v-for="{ serial, reason } in preview.refused.slice(0, SHOWN)" :key="serial">{{ serial }}: {{ reason }}</p>
  </NoticeBox>
</template>
