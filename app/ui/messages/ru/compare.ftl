ui-compare-explanation = Прежняя версия применяется в симуляции, и поверх неё планируется новая. Состояние не нужно, и ничего никуда не отправляется.
ui-compare-base = Прежняя версия
ui-compare-head = Новая версия
ui-compare-nothing = Выберите её или перетащите на страницу.
ui-compare-files = { $count ->
        [one] { $count } файл
        [few] { $count } файла
       *[other] { $count } файлов
    }
ui-compare-folder = Папка…
ui-compare-zip = Zip или файлы…
ui-compare-workspaces = Какие рабочие пространства сравнить
ui-compare-working = Идёт сравнение…
ui-compare-failed = Сравнение не завершилось: не удалась загрузка или остановился движок.
ui-compare-left-out = Изменения в пропущенных файлах не видны.
ui-compare-collateral = побочно
ui-compare-open = Открыть в редакторе
