through-local = Оно приходит из local.{ $name }.
through-variable = Оно передаётся в { $module } как var.{ $name }.
through-output = Оно выходит из { $module } как выходное значение { $name }.
through-argument = Оно задано в { $address }.
through-element = { $name } берётся из элемента коллекции.
through-function = Оно проходит через { $name }().
through-condition = От него зависит условие.
through-filter = От него зависит фильтр «if».
through-key = Оно служит ключом.
through-index = Оно выбирает элемент.
lost-to-toset = toset() делает каждое значение ключом, поэтому неизвестное значение — это неизвестный ключ.
lost-to-try = try() не знает, даст ли неизвестная часть ошибку, поэтому неизвестен весь результат вместе с ключами.
lost-to-function = { $name }() смотрит на сами значения, поэтому из-за одного неизвестного неизвестен весь результат.
lost-to-filter = Этот «if» проверяет неизвестное значение, поэтому неизвестно, какие элементы останутся.
lost-to-key = Этот ключ строится из неизвестного значения, и поэтому неизвестен весь словарь.
lost-to-condition = Это условие неизвестно, поэтому неизвестно, какая ветвь будет выбрана.
lost-to-index = Этот индекс неизвестен, поэтому неизвестно, какой элемент будет выбран.
lost-to-type = Тип var.{ $name } в { $module } превращает это в множество, где неизвестное значение — это неизвестный ключ.
source-created = { $address } станет известно только после создания { $instance }.
source-replaced = { $address } снова неизвестно, потому что { $instance } заменяется.
source-updated = { $address } снова неизвестно, потому что { $instance } изменяется.
source-read-later = { $address } неизвестно, потому что { $instance } ждёт других изменений и читается только при применении.
source-read-later-arguments = { $address } неизвестно, потому что у { $instance } есть неизвестные аргументы и он читается только при применении.
source-depends-on = depends_on блока { $block } откладывает чтение, пока у названного в нём есть неприменённые изменения.
source-function = { $address } даёт результат только при применении.
source-not-simulated = { $address } не имитируется. Настоящий инструмент знал бы это значение уже в плане.
source-missing-module = Файлов { $address } нет в проекте, поэтому его выходные значения не имитируются.
source-unset-variable = У { $address } пока нет значения.
source-sensitive-call = Здесь sensitive() помечает его как секретное.
source-declared-secret = { $name } объявлено как sensitive или ephemeral.
source-provider-secret = Провайдер считает { $address } секретом.
advice-known-keys = Возьмите словарь с ключами, которые пишете сами, а неизвестное положите в значения. Значения могут быть неизвестны, ключи — нет.
advice-known-count = Берите число из того, что пишете сами: из списка имён или логической переменной.
advice-depends-on-would-not-help = depends_on не поможет: он задаёт порядок применения, а экземпляры определяются раньше, в плане.
advice-depends-on-does-not-help = depends_on этого блока не помогает: он задаёт порядок применения, а экземпляры определяются раньше, в плане.
advice-target-postpones = Если сначала применить с -target={ $address }, ошибка лишь отложится. Она вернётся в чистом окружении и всякий раз, когда источник пополнят или заменят.
advice-drop-depends-on = Уберите этот depends_on. Чтобы сохранить порядок, сошлитесь на атрибут ресурса там, где он нужен.
advice-secret-keys = Ключи видны в адресах, поэтому не могут быть секретными. Положите секреты под обычные имена или оберните ключи в nonsensitive(), если в них нет тайны.
advice-mock = Задайте значение источнику данных через mock_data или override_data в файле *.tfmock.hcl.
advice-add-module = Добавьте в проект файлы модуля или его папку из .terraform/modules.
advice-give-value = Задайте переменной значение.
advice-real-tool-knows = Настоящий инструмент не выдал бы здесь ошибки.
fix-known-keys = Взять словарь с известными ключами
story-alone = { $cause }, и другие экземпляры не сдвигаются.
story-shift = { $cause }, но сдвиг индексов ещё и { $damage }.
story-shift-spreads = { $cause }, но сдвиг индексов ещё и { $damage } (из них в зависимых блоках: { $count }).
story-removed = Вы удалили { $names }
story-inserted = Вы вставили { $names }
story-exchanged = Вы удалили { $removed } и вставили { $inserted }
story-reordered = Вы изменили порядок элементов
story-and = { $first } и { $last }
story-comma = { $first }, { $last }
story-more = { $first } и ещё { $count }
story-element-with = элемент, у которого { $attribute } = { $value }
story-element-at = элемент с ключом { $key }
story-secret = секретный элемент
story-replace = заменяет { $count ->
        [one] { $count } другой экземпляр
        [few] { $count } других экземпляра
       *[many] { $count } других экземпляров
    }
story-update-or-replace = изменяет или заменяет { $count ->
        [one] { $count } экземпляр
        [few] { $count } экземпляра
       *[many] { $count } экземпляров
    }
story-update = изменяет на месте { $count ->
        [one] { $count } экземпляр
        [few] { $count } экземпляра
       *[many] { $count } экземпляров
    }
story-destroy = уничтожает { $count ->
        [one] { $count } нужный экземпляр
        [few] { $count } нужных экземпляра
       *[many] { $count } нужных экземпляров
    }
story-create = заново создаёт { $count ->
        [one] { $count } экземпляр
        [few] { $count } экземпляра
       *[many] { $count } экземпляров
    }
collateral-becomes = Он означал { $before }, а теперь означает { $after } — только из-за сдвига индексов.
collateral-leaves = Он означал элемент { $before }, который по-прежнему нужен, но сдвинулся в { $address }.
collateral-arrives = { $after } — не новый элемент: он сдвинулся сюда из { $address }.
collateral-follows = Он меняется только потому, что то, от чего он зависит, сдвинулось на другой индекс.
note-moved = Он переносится сюда из { $from }.
note-tainted = Он заменяется, потому что его создание оборвалось на полпути.
note-replace-requested = Он заменяется по вашей просьбе.
note-replace-triggered = Он заменяется, потому что меняется что-то из его replace_triggered_by.
note-block-gone = Он уничтожается, потому что его блока больше нет в конфигурации.
note-repetition-changed = Он уничтожается, потому что у его блока теперь ключи другого вида. Блок moved сохранил бы его.
note-index-gone = Он уничтожается, потому что count больше не доходит до его индекса.
note-key-gone = Он уничтожается, потому что его ключа больше нет в for_each.
note-disabled = Он уничтожается, потому что enabled равно false.
note-module-gone = Он уничтожается, потому что исчез его экземпляр модуля.
note-move-target-gone = Он уничтожается, потому что перенесён на адрес, которого нет в конфигурации.
note-read-unknown-arguments = Он читается при применении, потому что часть его аргументов пока неизвестна.
note-read-dependency = Он читается при применении, потому что у его зависимостей есть неприменённые изменения.
note-read-check = При применении он читается ещё раз — для своего блока check.
step-failed = Шаг { $step } не удалось применить полностью. { $title }: { $reason }
