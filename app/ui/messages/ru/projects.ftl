ui-list-more = …и ещё { $count }
ui-timeline = История
ui-timeline-from = План от:
ui-step = Шаг { $number }
ui-step-empty = Пусто
ui-step-imported = Ваше состояние
ui-step-restore = Вернуть текст этого шага
ui-step-restored = Текст шага возвращён
ui-rewound = План строится от более ранней точки. Если применить его, следующие шаги пропадут.
ui-applied-from-earlier = Применено вместо следующих шагов
ui-story-step = В сравнении с состоянием после шага { $number }.
ui-story-imported = В сравнении с вашим состоянием.
ui-story-partial = В той части, для которой построен план, ничего не меняется.
ui-fresh = Чистое окружение
ui-fresh-explanation = План строится от пустого состояния, как при первом запуске. Применение начнёт историю заново.
ui-instance-menu = Параметры этого экземпляра
ui-option-target = Сделать целью
ui-option-exclude = Исключить
ui-option-replace = Заменить
ui-option-clear = Убрать { $option }
ui-option-another = Другой адрес
ui-plan-a-destroy = План уничтожения
ui-workspace = Рабочее пространство
ui-workspace-explanation = У каждого своё состояние.
ui-workspace-imported = Укажите то, из которого взято ваше состояние.
ui-var-files = Файлы переменных
ui-var-files-none = Читаются только отмеченные, как с -var-file.
ui-var-files-order = Читаются в таком порядке, и последний важнее: { $files }
ui-file-unread = не читается
ui-assumption = Допущение: { $words }
ui-skeleton-written = Заполните пропуски в { $file }
ui-addition-written = Записано в { $file }
ui-unjudged = Неясно, что будет с { $count ->
        [one] { $count } существующим объектом
        [few] { $count } существующими объектами
       *[many] { $count } существующими объектами
    }. В итогах выше это не учтено.
ui-own-files = Ваши файлы (остаются в этом браузере)
ui-github-title = Открыть с GitHub
ui-open-folder = Открыть папку…
ui-open-files = Открыть zip или файлы…
ui-open-comparison = { ui-open-comparison-title }…
ui-open-comparison-title = Сравнить две версии
ui-open-state = Загрузить файл состояния…
ui-open-schema = Добавить вывод providers schema -json…
ui-download = Скачать zip
ui-all-files = Все файлы
ui-drop-hint = Перетащите сюда папку, zip, план в JSON, файл состояния или схему провайдера. Ничего не отправляется на сервер.
ui-zip-failed = Не удалось создать zip. Проверьте соединение и повторите.
ui-root = Корневой модуль
ui-root-top = Верхняя папка
ui-root-choose = Выбрать корневой модуль…
ui-root-explanation = Папка, в которой вы запускали бы настоящий инструмент.
ui-root-confirm = Построить план
ui-import-title = Открыть свой проект
ui-import-explanation = { $count ->
        [one] Прочитан { $count } файл
        [few] Прочитано { $count } файла
       *[many] Прочитано { $count } файлов
    }. Ничего не отправляется на сервер, а другие ваши работы остаются в меню «Примеры».
ui-import-state = Состояние или план
ui-import-no-state = Нет: план с нуля
ui-import-left-out = { $count ->
        [one] Пропущен { $count } файл
        [few] Пропущено { $count } файла
       *[many] Пропущено { $count } файлов
    }: не текст в UTF-8, слишком большой размер или символическая ссылка.
ui-import-confirm = Открыть
ui-import-added = В корневой модуль { $count ->
        [one] добавлен { $count } файл
        [few] добавлено { $count } файла
       *[many] добавлено { $count } файлов
    }
ui-import-refused = Ничего не открыто. { $reason }
ui-import-download = Не удалось загрузить код, который читает файлы. Проверьте соединение и перезагрузите страницу.
ui-import-unreadable = Не удалось прочитать { $path }. Возможно, файл обрезан или повреждён.
ui-import-encrypted = { $path } защищён паролем. Распакуйте zip и откройте папку.
ui-import-too-many = Файлов больше { $limit }. Выберите папку поменьше.
ui-import-too-large = Вместе с { $path } распакованные файлы занимают больше { $megabytes } МБ.
ui-import-too-much-text = В файлах больше { $megabytes } МБ текста. Выберите папку поменьше.
ui-import-unusable = Файл { $path } слишком велик, или это не текст в UTF-8.
ui-import-no-configuration = Среди этих файлов нет ни .tf, ни .tofu.
ui-project-file-damaged = Файл проекта обрезан, повреждён или создан более новой версией Planground.
ui-project-file-too-large = В файле проекта применённых шагов может быть не больше { $steps }, а объём всех шагов — не больше { $megabytes } МБ.
ui-state-loaded = Файл { $path } загружен
ui-state-refused = { $path }: { $reason }
ui-state-unchecked = Движок остановился, не дочитав это состояние.
ui-state-not-one-file = Planground не может прочитать это как файл состояния. Чтобы получить подходящий, выполните: terraform state pull > current.tfstate
ui-state-in-memory = Ваше состояние остаётся в памяти этой вкладки: оно не сохраняется и не попадает в ссылки.
ui-state-missing = У этого проекта был файл состояния или настоящий план, а они не сохраняются и не передаются. Этот план построен без них.
ui-state-load-again = Загрузить состояние
ui-state-go-without = Продолжить без него
ui-share-contents = Что включить
ui-share-steps = { $count ->
        [one] Войдёт и { $count } применённый шаг со своей версией отмеченного.
        [few] Войдут и { $count } применённых шага со своими версиями отмеченного.
       *[many] Войдут и { $count } применённых шагов со своими версиями отмеченного.
    }
ui-share-earlier = только в прежних шагах
ui-share-installed = установленные модули
ui-share-unread = план его не читает
ui-share-ignored = указан в .gitignore
ui-share-trimmed = только используемые типы
ui-share-typed = введённое вами значение
ui-share-without-state = Ваш файл состояния или настоящий план не войдёт.
ui-share-no-files = В каждом шаге нужен хотя бы один файл. Отметьте ещё один.
ui-share-sensitive = В { $file } задано значение секретной переменной { $name }.
ui-share-sensitive-typed = Значение, которое вы ввели для { $name }, похоже на секрет.
ui-share-credential = { $file }, строка { $line }: похоже на учётные данные.
ui-share-credential-earlier = В одном из применённых шагов в { $file } есть текст, похожий на учётные данные. Чтобы убрать шаги, выберите «Забыть применённое».
ui-share-state-file = { $file } похож на файл состояния, а в нём секреты хранятся открытым текстом.
ui-share-length = { $count ->
        [one] { $count } символ
        [few] { $count } символа
       *[many] { $count } символов
    }
ui-share-too-long = Такую длинную ссылку чаты могут обрезать. В файле будет то же самое, а чтобы открыть его, достаточно перетащить его на эту страницу.
ui-share-file = Сохранить в файл
ui-share-reader-planning = Строится план, который увидит получатель…
ui-share-reader-same = Получатель увидит тот же план, что и вы.
ui-share-reader-totals = Получатель увидит другой план: создать { $add }, изменить { $change }, уничтожить { $destroy }.
ui-share-reader-details = Получатель увидит другой план, хотя итоги совпадут.
ui-share-reader-errors = Получатель увидит другой результат: ошибки вместо полного плана.
ui-share-reader-unchecked = План получателя построить не удалось, поэтому он может отличаться от вашего.
ui-share-reader-asked = Ссылка попросит его добавить { $names }.
ui-share-reader-differed = Что-то из этого у вас менялось от шага к шагу, а добавленное им подставится во все шаги.
ui-caveat-left-out = Части проекта не хватает.
ui-caveat-differed = Значения одного из прежних шагов неизвестны.
ui-left-out = Не сохранено и не передано с проектом: { $names }. План может отличаться, пока вы не добавите недостающее; оно подставится во все шаги.
ui-left-out-add = Добавить файлы…
ui-left-out-go-without = Обойтись без этого
ui-supplied = Применённые шаги тоже используют то, что вы задаёте для { $names }.
ui-supplied-differed = В одном из прежних шагов это было другим, поэтому план может не показать то изменение.
ui-supplied-settle = Закрепить за этими шагами
