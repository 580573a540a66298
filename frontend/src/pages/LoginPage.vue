<script setup lang="ts">
import LanguageSwitch from '@/components/LanguageSwitch.vue'
import LoginForm from '@/components/LoginForm.vue'
import { t } from '@/words'
</script>

<template>
  <main class="panel stack">
    <header class="buttons">
      <img src="/favicon.svg" alt="" width="28" height="28" />
      <h1>Roofpay</h1>
      <LanguageSwitch />
    </header>
    <p class="muted">{{ t('tagline') }}</p>
    <LoginForm />
  </main>
</template>

<style scoped>
main {
  width: 380px;
  margin: 16vh auto 0;
  padding: 32px;
}
h1 {
  flex: 1;
}
</style>
