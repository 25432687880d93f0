ui-results = Результаты
ui-changes = Изменения
ui-plan-text = Текст плана
ui-state = Состояние
ui-nothing-printed = Пока нечего показать.
ui-planning = Строится план…
ui-no-plan = Плана нет.
ui-no-changes = Изменений нет.
ui-errors = Плана нет: { $count ->
        [one] { $count } ошибка
        [few] { $count } ошибки
       *[many] { $count } ошибок
    }.
ui-plan = План:
ui-plan-import = импортировать { $count }
ui-plan-add = создать { $count }
ui-plan-change = изменить { $count }
ui-plan-destroy = уничтожить { $count }
ui-plan-forget = забыть { $count }
ui-stale = устарело
ui-apply = Применить
ui-apply-explanation = Имитация: этот текст станет состоянием «до», с которым сравниваются дальнейшие правки.
ui-story-empty = Введите или вставьте конфигурацию либо выберите пример.
ui-story-remove = Нажмите × рядом с элементом и посмотрите, что уничтожит его удаление.
ui-story-apply = Применение имитируется. Нажмите «Применить», затем правьте текст и смотрите, что изменится.
ui-story-settled = Состояние совпадает с текстом. Измените текст и посмотрите, что произойдёт.
ui-story-cannot-tell = В том, что Planground может сравнить, различий нет. Остальное знает только настоящий план.
ui-story-compared = В сравнении с последним применением.
ui-place = { $file }, строка { $line }
ui-error-unplaced = { $title }
ui-error-placed = { $place }: { $title }
ui-error-explained = { $place }: { $detail }
ui-problem-instances = В { $first }{ $others ->
        [0] {""}
        [one] {" "}и ещё в { $others } экземпляре
        [few] {" "}и ещё в { $others } экземплярах
       *[many] {" "}и ещё в { $others } экземплярах
    }.
ui-instances = { $count ->
        [0] нет экземпляров
        [one] { $count } экземпляр
        [few] { $count } экземпляра
       *[many] { $count } экземпляров
    }
ui-block-failed = не в плане
ui-show-source = Показать в редакторе
ui-before = до
ui-after = после
ui-fold = без изменений: { $count }
ui-quiet-show = Показать { $count ->
        [one] { $count } блок
        [few] { $count } блока
       *[many] { $count } блоков
    } без изменений
ui-quiet-hide = Скрыть { $count ->
        [one] { $count } блок
        [few] { $count } блока
       *[many] { $count } блоков
    } без изменений
ui-dynamic-blocks = { $count ->
        [0] нет блоков
        [one] { $count } блок
        [few] { $count } блока
       *[many] { $count } блоков
    }
ui-outputs = Выходные значения
ui-inputs = Переменные
ui-inputs-explanation = В файлах для них нет значений.
ui-action-none = как есть
ui-action-create = создать
ui-action-update = изменить
ui-action-replace = заменить
ui-action-update-or-replace = изменить или заменить
ui-action-destroy = уничтожить
ui-action-move = перенести
ui-action-read = прочесть
ui-action-import = импорт
ui-action-forget = забыть
ui-action-unjudged = неясно
ui-value-unknown = (известно после apply)
ui-value-not-simulated = (не имитируется)
ui-value-failed = (ошибка)
ui-value-sensitive = (секретное значение)
ui-value-ephemeral = (эфемерное значение)
ui-forces-replacement = вызывает замену
ui-attributes-more = Показать ещё { $count ->
        [one] { $count } строку
        [few] { $count } строки
       *[many] { $count } строк
    }
ui-keys = Ключи
ui-key-known = известен
ui-key-unknown = неизвестен
ui-key-waits-for = ждёт
ui-key-filtered = останется или отсеется в зависимости от
ui-key-needs = нужно значение для
ui-keys-more = …и ещё { $count }
ui-why = Почему это неизвестно
ui-why-ask = Почему это неизвестно?
ui-keys-lost = Здесь теряются ключи.
ui-becomes = становится
ui-becomes-nothing = исчезает
ui-collateral = { $address }, побочное
ui-collateral-legend = { $count ->
        [one] { $count } побочное изменение
        [few] { $count } побочных изменения
       *[many] { $count } побочных изменений
    }: сдвинулся только индекс.
ui-hint = Подсказка
ui-hint-dismiss = Скрыть
ui-hint-fix = Исправить
ui-hint-commands = Показать команды
ui-fixed = Исправлено
ui-to-for-each = Переписать на for_each
ui-key-by = Ключ — { $name }
ui-rewrite-unproved = Переписано, но не проверено. { $reason }
ui-rewrite-unapplied = Переписано. Здесь ничего не применено, поэтому блоки moved считают применённым нынешний список.
ui-rewrite-proved = Переписано и проверено планом: создать { $add }, изменить { $change }, уничтожить { $destroy }.
ui-rewrite-noted = { $first } { $next }
ui-renamed = Переименовали?
ui-add-moved = Добавить блоки moved
ui-as-commands = Или перенести командами
ui-risks = Что, если удалить элемент?
ui-iterations = Итерации
ui-iterations-show = Показать итерации
ui-iterations-unreached = Это не вычисляется ни в одном экземпляре.
ui-iterations-empty = Коллекция пуста.
ui-iterations-unknown = Коллекцию пока нельзя перебрать:
ui-round-key = Ключ
ui-round-value = Значение
ui-round-filter = Фильтр
ui-round-result = Результат
ui-round-dropped = отсеян
