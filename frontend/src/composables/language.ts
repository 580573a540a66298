import { type Language, language } from '@/words'

// Django reads this cookie too, so downloads follow the switch.
const COOKIE = 'django_language'
const YEAR_IN_SECONDS = 365 * 86_400

export function switchLanguage(chosen: Language): void {
  language.value = document.documentElement.lang = chosen
  document.cookie = `${COOKIE}=${chosen}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`
}

export const savedLanguage = (): Language => (document.cookie.split('; ').includes(`${COOKIE}=en`) ? 'en' : 'zh-hans')
