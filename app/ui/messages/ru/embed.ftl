ui-embed-reset = Сбросить
ui-embed-was-reset = Всё как в начале.
ui-embed-open = Открыть в Planground
ui-embed-open-blocked = Страница не даёт открыть новую вкладку. Скопируйте адрес:
ui-embed-revised = После ваших правок автор изменил этот пример. Сейчас открыта ваша версия; чтобы увидеть новую, нажмите «Сбросить».
ui-embed-save-failed = Браузер не даёт странице сохранять данные, поэтому правки пропадут, когда вы её закроете.
ui-embed-read-only = Этот пример только для чтения. Чтобы изменить его, откройте его в Planground.

ui-embed-empty = Этой вставке нечего показать. Поместите в неё блоки кода или задайте src либо lesson. В Markdown оберните её в <div>.
ui-embed-not-a-link = В атрибуте src вставки должна быть ссылка из окна «Поделиться».
ui-embed-bad-value = Атрибут вставки { $attribute } не может быть равен «{ $value }». Допустимо: { $allowed }.
ui-embed-spare-name = В атрибуте вставки files указан { $name }, но блока кода для него нет.
ui-embed-file-name = Во вставке не может быть файла с именем «{ $name }». { $reason }
ui-embed-no-files = Страница не передала вставке ни одного файла. Нужен хотя бы один.

ui-embed-snippets = Вставить на страницу
ui-embed-snippet-element = Как элемент
ui-embed-snippet-frame = Как iframe
