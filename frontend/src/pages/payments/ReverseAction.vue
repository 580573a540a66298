<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Writer } from '@/api/client'
import { FormField, PreviewedAction } from '@/components'
import { splitList } from '@/format'
import RefusedPayments from './RefusedPayments.vue'

/** Without `chosen`, the dialog asks for a list of serials. */
const { chosen } = defineProps<{ chosen?: string[] }>()

const NOTHING = { count: 0, amount: '0.00', refusedCount: 0, refused: [] }
const pasted = ref('')
const serials = computed(() => chosen ?? splitList(pasted.value))
const preview = async (api: Writer) =>
  serials.value ? api.post('/reversals/preview', {}, { serials: serials.value }) : NOTHING
</script>

<template>
  <PreviewedAction
    v-slot="{ previewed, recount }"
    :label="chosen ? 'askReversal' : 'reverseList'"
    explain="reverseExplained"
    look="small"
    danger
    :preview
    :submit="(api, reason, { amount }) => api.post('/reversals', {}, { serials, reason, expectedAmount: amount })"
    @done="pasted = ''"
  >
    <FormField v-if="!chosen" label="serial" hint="onePerLine">
      <el-input v-model="pasted" type="textarea" :rows="5" @change="recount" />
    </FormField>
    <RefusedPayments :preview="previewed" />
  </PreviewedAction>
</template>
