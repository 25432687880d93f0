ui-modules-offer = Planground может скачать { $name } вместе с вложенными модулями с { $hosts }. Отправляются только их имена и версии.
ui-modules-fetch = Скачать модуль
ui-modules-pinned = Проект использует { $names }. Planground может скачать это с { $hosts }. Отправляются только имена и версии.
ui-modules-pinned-off = Проект использует { $names }, но на этом сайте скачивание модулей отключено.
ui-modules-fetch-all = Скачать модули
ui-modules-fetching = Скачиваем…
ui-modules-failed = Ничего не установлено. { $reason }
ui-modules-no-engine = Движок не ответил.

ui-github-label = Адрес на GitHub
ui-github-explanation = Укажите адрес публичного репозитория, папки в нём или сравнения двух ревизий. Файлы скачиваются с { $hosts }. Туда отправляется только этот адрес.
ui-github-confirm = Скачать и открыть
ui-github-address = Это не адрес репозитория на GitHub. Вставьте адрес вида https://github.com/OWNER/REPO/tree/main/FOLDER или напишите OWNER/REPO@REF/FOLDER.

ui-github-off = На этом сайте скачивание с GitHub отключено. Скачайте файлы сами и перетащите папку на страницу.
ui-github-unreachable = Не удалось связаться с { $host }. Возможно, нет сети или это запрещает политика безопасности сайта.
ui-github-unexpected = { $host } ответил не так, как ожидалось. Попробуйте позже.
ui-github-not-found = Не найдено: { $name }. Репозиторий должен быть публичным и находиться на GitHub.
ui-github-too-large = Сервис отказался отдавать { $name }: он не работает с репозиториями больше 50 МБ.
ui-github-too-many = Файлов больше { $limit }. Укажите папку внутри репозитория.
ui-github-changed = В { $name } уже не те файлы, с которыми был сохранён проект: хеш не совпадает.
ui-github-damaged = Хеш файла { $path } не совпадает с заявленным. Возможно, ветка только что обновилась: укажите тег или коммит.
