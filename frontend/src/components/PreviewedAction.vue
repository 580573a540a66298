<script setup lang="ts" generic="Preview extends { count: number; amount: string }, Result">
/** An action on money: the server counts it first, and the confirmation is for exactly what was counted. */
import { shallowRef } from 'vue'
import { type Writer, writer } from '@/api/client'
import type { Problem } from '@/api/problem'
import type { Permission } from '@/api/types'
import { t, type Word } from '@/words'
import ActionButton from './ActionButton.vue'
import AmountSummary from './AmountSummary.vue'
import ProblemNotice from './ProblemNotice.vue'

const {
  preview,
  needs = 'PAY',
  ready = true,
} = defineProps<{
  label: Word
  needs?: Permission
  counted?: Word
  ready?: boolean
  preview: (api: Writer) => Promise<Preview>
  submit: (api: Writer, reason: string, previewed: Preview) => Promise<Result>
}>()
const emit = defineEmits<{ done: [result: Result] }>()
defineSlots<{ default(shown: { previewed?: Preview; recount: () => void }): unknown }>()

const latest = shallowRef<{ previewed?: Preview; problem?: Problem }>({})

async function recount() {
  const asked = (latest.value = {})
  const answer = await preview(writer()).then(
    (previewed) => ({ previewed }),
    (problem: Problem) => ({ problem }),
  )
  if (latest.value === asked) latest.value = answer
}
</script>

<template>
  <ActionButton
    :label
    :needs
    :ready="ready && Boolean(latest.previewed?.count)"
    :submit="(api, reason) => submit(api, reason, latest.previewed!)"
    @open="recount"
    @done="emit('done', $event)"
  >
    <AmountSummary v-if="latest.previewed" :count="latest.previewed.count" :amount="latest.previewed.amount" :counted />
    <ProblemNotice v-else-if="latest.problem" :problem="latest.problem">
      <el-button size="small" @click="recount">{{ t('tryAgain') }}</el-button>
    </ProblemNotice>
    <el-skeleton v-else :rows="1" animated />
    <slot :previewed="latest.previewed" :recount />
  </ActionButton>
</template>
