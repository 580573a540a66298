import { VueQueryPlugin } from '@tanstack/vue-query'
import { createApp } from 'vue'
import { cache } from '@/api/cache'
import App from '@/App.vue'
import { savedLanguage, switchLanguage } from '@/composables/language'
import { router } from '@/router'
import '@/styles/base.css'
import '@/styles/element.css'

switchLanguage(savedLanguage())
createApp(App).use(router).use(VueQueryPlugin, { queryClient: cache }).mount('#app')
