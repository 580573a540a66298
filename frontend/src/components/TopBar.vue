<script setup lang="ts">
import { reactive } from 'vue'
import { useRoute } from 'vue-router'
import { caller, logOut, session } from '@/composables/session'
import { useWrite } from '@/composables/useWrite'
import { t } from '@/words'
import ActionButton from './ActionButton.vue'
import FormField from './FormField.vue'
import LanguageSwitch from './LanguageSwitch.vue'
import ProblemNotice from './ProblemNotice.vue'

const SECTIONS = [
  { label: 'attention', to: '/' },
  { label: 'orders', to: '/orders' },
  { label: 'accountsAndBills', to: '/accounts' },
  { label: 'imports', to: '/imports' },
  { label: 'reconciliation', to: '/reconciliation' },
  { label: 'tasks', to: '/tasks' },
  { label: 'settings', to: '/settings' },
] as const

const route = useRoute()
const leaving = reactive(useWrite())
const passwords = reactive({ oldPassword: '', newPassword: '' })
const isCurrent = (section: string) => route.path.split('/')[1] === section.slice(1)
</script>

<template>
  <header>
    <span class="brand">
      <img src="/favicon.svg" alt="" width="22" height="22" />
      Roofpay
    </span>
    <nav>
      <RouterLink
        v-for="section in SECTIONS"
        :key="section.to"
        :to="section.to"
        :aria-current="isCurrent(section.to) ? 'page' : undefined"
      >
        {{ t(section.label) }}
      </RouterLink>
    </nav>
    <span class="person" :title="`${caller?.tenantName} · ${session?.timeZone}`">{{ caller?.displayName }}</span>
    <LanguageSwitch />
    <ActionButton
      label="changePassword"
      needs="VIEW"
      look="link"
      reason="none"
      :submit="(api) => api.post('/session/password', {}, passwords)"
      @done="Object.assign(passwords, { oldPassword: '', newPassword: '' })"
    >
      <FormField label="oldPassword">
        <el-input v-model="passwords.oldPassword" type="password" autocomplete="current-password" required />
      </FormField>
      <FormField label="newPassword" hint="passwordHint">
        <el-input v-model="passwords.newPassword" type="password" autocomplete="new-password" required />
      </FormField>
    </ActionButton>
    <el-button link @click="leaving.write(logOut)">{{ t('logOut') }}</el-button>
  </header>
  <ProblemNotice v-if="leaving.problem" :problem="leaving.problem" writing />
</template>

<style scoped>
header {
  display: flex;
  align-items: center;
  gap: 16px;
  height: 48px;
  padding: 0 var(--gutter);
  background: #14263d;
  color: #fff;
  white-space: nowrap;
}
.brand {
  display: flex;
  align-items: center;
  gap: 8px;
  font-size: 16px;
  font-weight: 600;
}
nav {
  display: flex;
  flex: 1;
  align-self: stretch;
}
nav a {
  display: flex;
  align-items: center;
  padding: 0 14px;
  color: #c3cedc;
  font-size: 14px;
  text-decoration: none;
}
nav a:hover,
nav a[aria-current] {
  color: #fff;
}
nav a[aria-current] {
  background: #ffffff14;
  box-shadow: inset 0 -2px #7fb2f0;
}
header :deep(:focus-visible) {
  outline-color: #fff;
}
.person {
  max-width: 140px;
  overflow: hidden;
  text-overflow: ellipsis;
}
header :deep(.el-button.is-link) {
  --el-button-text-color: #c3cedc;
  --el-button-hover-link-text-color: #fff;
}
</style>
