ui-source = Конфигурация
ui-editor = Редактор
ui-files = Файлы
ui-more = Другие действия
ui-file-new = Новый файл
ui-file-add = Добавить
ui-file-rename = Переименовать этот файл
ui-file-rename-confirm = Переименовать
ui-file-delete = Удалить этот файл
ui-file-deleted = Файл { $path } удалён
ui-file-name = Имя файла
ui-file-name-explanation = Имя с папкой, например network/main.tf, помещает файл в модуль.
ui-file-name-invalid = Укажите имя внутри проекта, например outputs.tf или network/main.tf.
ui-file-name-taken = Файл { $path } уже есть.
ui-state-forget = Забыть применённое
ui-state-forgotten = Применённое забыто
ui-format = Формат
ui-format-refused = { $path } нельзя отформатировать, пока в нём есть синтаксическая ошибка.
ui-remove = Удалить { $name }
ui-removed = Удалено: { $name }
ui-suggestion = Заменить на { $name }
ui-suggestion-taken = Заменено на { $name }
ui-undo = Отменить
ui-more-instances = …и ещё { $count ->
        [one] { $count } экземпляр
        [few] { $count } экземпляра
       *[many] { $count } экземпляров
    }
ui-editor-completions = Автодополнение
ui-editor-go-to-line = Перейти к строке
ui-editor-go = Перейти
ui-editor-selection-deleted = Выделенное удалено
ui-search-find = Найти
ui-search-replacement = Заменить на
ui-search-next = Далее
ui-search-previous = Назад
ui-search-all = Все
ui-search-case = С учётом регистра
ui-search-regexp = Регулярное выражение
ui-search-word = Слово целиком
ui-search-replace = Заменить
ui-search-replace-all = Заменить все
ui-search-match = Текущее совпадение
ui-search-on-line = в строке
ui-search-replaced-all = Заменено совпадений: $
ui-search-replaced = Заменено совпадение в строке $
