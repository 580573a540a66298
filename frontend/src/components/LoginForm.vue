<script setup lang="ts">
import { reactive } from 'vue'
import { read, type Writer } from '@/api/client'
import { adoptSession, caller } from '@/composables/session'
import { useWrite } from '@/composables/useWrite'
import { t } from '@/words'
import FormField from './FormField.vue'
import ProblemNotice from './ProblemNotice.vue'

const login = reactive({ username: caller.value?.name ?? '', password: '' })
const { busy, problem, write } = useWrite()

async function logIn(api: Writer) {
  // The CSRF token may have gone with the old login.
  adoptSession(await read('/session', {}))
  adoptSession(await api.post('/session', {}, login))
}
</script>

<template>
  <el-form class="stack" label-position="top" size="large" @submit.prevent="write(logIn)">
    <FormField label="username"><el-input v-model="login.username" autocomplete="username" required /></FormField>
    <FormField label="password">
      <el-input v-model="login.password" type="password" autocomplete="current-password" required />
    </FormField>
    <ProblemNotice v-if="problem" :problem />
    <el-button type="primary" native-type="submit" :loading="busy">{{ t('logIn') }}</el-button>
  </el-form>
</template>
