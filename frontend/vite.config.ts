import vue from '@vitejs/plugin-vue'
import { ElementPlusResolver } from 'unplugin-vue-components/resolvers'
import components from 'unplugin-vue-components/vite'
import { defineConfig } from 'vite'

export default defineConfig({
  plugins: [vue(), components({ dirs: [], dts: false, resolvers: [ElementPlusResolver()] })],
  resolve: { alias: { '@': '/src' } },
  define: { __VUE_I18N_LEGACY_API__: false, __VUE_I18N_FULL_INSTALL__: false },
  build: { outDir: '../config/static', emptyOutDir: true, reportCompressedSize: false, chunkSizeWarningLimit: 1200 },
  server: { proxy: { '/api': { target: process.env.ROOFPAY_URL ?? 'http://127.0.0.1:8000', changeOrigin: false } } },
})
