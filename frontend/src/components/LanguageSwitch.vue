<script setup lang="ts">
import { switchLanguage } from '@/composables/language'
import { language } from '@/words'
</script>

<template>
  <el-button link @click="switchLanguage(language === 'en' ? 'zh-hans' : 'en')">
    {{ language === 'en' ? '中文' : 'English' }}
  </el-button>
</template>
