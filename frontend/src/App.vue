<script setup lang="ts">
import en from 'element-plus/es/locale/lang/en'
import zhCn from 'element-plus/es/locale/lang/zh-cn'
import { watch } from 'vue'
import { connection } from '@/api/client'
import { NoticeBox, WhenLoaded } from '@/components'
import LoginForm from '@/components/LoginForm.vue'
import TopBar from '@/components/TopBar.vue'
import { followed } from '@/composables/following'
import { adoptSession, caller } from '@/composables/session'
import { useRead } from '@/composables/useRead'
import LoginPage from '@/pages/LoginPage.vue'
import FollowedTask from '@/pages/tasks/FollowedTask.vue'
import { language, t } from '@/words'

const latest = useRead('/session', () => ({}), { restMs: Infinity })
watch(
  () => latest.data,
  (session) => session && adoptSession(session),
)
</script>

<template>
  <el-config-provider :locale="language === 'en' ? en : zhCn">
    <template v-if="caller">
      <TopBar />
      <main class="stack">
        <NoticeBox v-if="caller.restoreHold" tone="bad">
          {{ t('restoreHoldNotice') }}
          <RouterLink to="/settings/maintenance">{{ t('open') }}</RouterLink>
        </NoticeBox>
        <NoticeBox v-if="caller.maintenance" tone="paused">{{ t('maintenanceNotice') }}</NoticeBox>
        <FollowedTask v-for="id in followed" :id :key="id" />
        <RouterView v-slot="{ Component, route }">
          <component :is="Component" :key="route.params.id" />
        </RouterView>
      </main>
      <el-dialog
        :model-value="connection.loginExpired"
        :title="t('loginExpired')"
        width="380"
        append-to-body
        destroy-on-close
        :show-close="false"
        :close-on-click-modal="false"
        :close-on-press-escape="false"
      >
        <div class="stack">
          <p class="muted">{{ t('inputKept') }}</p>
          <LoginForm />
        </div>
      </el-dialog>
    </template>
    <WhenLoaded v-else :reading="latest"><LoginPage /></WhenLoaded>
  </el-config-provider>
</template>

<style scoped>
main {
  padding: 16px var(--gutter) 40px;
}
</style>
