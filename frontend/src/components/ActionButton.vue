<script setup lang="ts" generic="Result">
/** A button, and the dialog that explains, asks and confirms. What was typed stays until the action has succeeded. */
import { ElMessage } from 'element-plus'
import 'element-plus/es/components/message/style/css'
import { computed, onBeforeUnmount, ref } from 'vue'
import type { Writer } from '@/api/client'
import type { Permission } from '@/api/types'
import { can } from '@/composables/session'
import { useWrite } from '@/composables/useWrite'
import { t, type Word } from '@/words'
import FormField from './FormField.vue'
import ProblemNotice from './ProblemNotice.vue'

const {
  needs,
  submit,
  reason: asksReason = 'required',
  look,
  offered = true,
  ready = true,
  width = 520,
} = defineProps<{
  label: Word
  /** Names the record in the dialog's title, where the button is in a row. */
  about?: string
  /** What the action will and will not do. */
  explain?: Word
  needs: Permission
  submit: (api: Writer, reason: string) => Promise<Result>
  reason?: 'required' | 'optional' | 'none'
  look?: 'primary' | 'small' | 'link'
  danger?: boolean
  /** Unlike `v-if`, this leaves an open dialog alone when a poll changes the state behind it. */
  offered?: boolean
  ready?: boolean
  width?: number
}>()
const emit = defineEmits<{ open: []; done: [result: Result] }>()

const { busy, problem, write, reset } = useWrite()
const isOpen = ref(false)
const everOpened = ref(false)
const typedReason = ref('')
const shown = computed(() => offered && can(needs))
const complete = computed(() => ready && (asksReason !== 'required' || typedReason.value.trim() !== ''))

function open() {
  reset()
  isOpen.value = everOpened.value = true
  emit('open')
}

// A conflict reloads the page, which may take this button's row away. Its message must outlive it.
onBeforeUnmount(() => isOpen.value && problem.value?.detail && ElMessage.warning(problem.value.detail))

async function confirm() {
  if (!complete.value || !isOpen.value) return
  const written = await write((api) => submit(api, typedReason.value.trim()))
  if (!written) return
  isOpen.value = false
  typedReason.value = ''
  ElMessage.success({ message: t('actionTaken'), grouping: true, offset: 56 })
  emit('done', written.result)
}
</script>

<template>
  <span v-show="shown" class="action">
    <el-button
      v-if="shown"
      :type="look === 'primary' || look === 'link' ? 'primary' : undefined"
      :link="look === 'link'"
      :size="look === 'small' ? 'small' : undefined"
      @click="open"
    >
      {{ t(label) }}
    </el-button>
    <el-dialog
      v-if="everOpened"
      v-model="isOpen"
      :title="about ? `${t(label)} · ${about}` : t(label)"
      :width
      top="8vh"
      append-to-body
      :close-on-click-modal="false"
      :close-on-press-escape="!busy"
      :show-close="!busy"
    >
      <el-form class="stack" label-position="top" @submit.prevent="confirm">
        <p v-if="explain" class="muted">{{ t(explain) }}</p>
        <slot />
        <FormField v-if="asksReason !== 'none'" label="reason" hint="reasonHint" :optional="asksReason === 'optional'">
          <el-input v-model="typedReason" maxlength="500" />
        </FormField>
        <ProblemNotice v-if="problem" :problem writing />
        <footer class="buttons">
          <span v-if="busy" class="muted" role="status">{{ t('sending') }}</span>
          <el-button :disabled="busy" @click="isOpen = false">{{ t('goBack') }}</el-button>
          <el-button :type="danger ? 'danger' : 'primary'" native-type="submit" :loading="busy" :disabled="!complete">
            {{ t('confirm') }}
          </el-button>
        </footer>
      </el-form>
    </el-dialog>
  </span>
</template>

<style scoped>
footer {
  justify-content: flex-end;
}
</style>
