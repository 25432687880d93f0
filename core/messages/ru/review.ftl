review-nothing-reached = Изменение не затрагивает ни один корневой модуль.
review-no-changes = Ни один ресурс не создаётся, не изменяется и не уничтожается.
review-none-destroyed = Ничего не уничтожается: { $rest }.
review-cannot-tell = Нельзя сказать, что будет уничтожено: оценить удалось не всё.
review-cannot-tell-all = Нельзя сказать, что будет уничтожено: оценить удалось не всё. В остальном: { $rest }.
review-destroyed = { $destroys }; { $rest }.
review-destroyed-or-more = { $destroys }; { $rest }. Оценить удалось не всё, поэтому может быть и больше.
review-destroys = { $collateral ->
        [0] Уничтожить: { $destroy }
       *[other] Уничтожить: { $destroy } (побочно: { $collateral })
    }
review-rest = добавить { $add }, изменить { $change }
review-rest-forget = добавить { $add }, изменить { $change }, забыть { $forget }

review-error = { $title }: { $reason }
review-error-at = { $title } ({ $place }): { $reason }
review-base-unreadable = Прежнюю версию не удалось прочитать целиком, поэтому неизвестно, что существует. { $reason }
review-base-gaps = Изменение затрагивает { $count ->
        [one] { $count } блок, который
        [few] { $count } блока, которые
       *[other] { $count } блоков, которые
    } в прежней версии спланировать не удалось. Какие там есть объекты, неизвестно.
review-base-failed = В прежней версии есть ошибка. { $reason }
review-may-exist = В прежней версии его блок спланировать не удалось, поэтому объект, возможно, уже существует и будет изменён или заменён.
review-may-be-destroyed = В прежней версии его не удалось спланировать, поэтому его объекты неизвестны. Они могут быть изменены или уничтожены.
review-removed = В новой версии этого развёртывания нет, и оно показано как уничтожение. Если его не уничтожить заранее, объекты останутся без управления; если оно перенесено вместе с состоянием, они сохранятся.
review-workspace = Конфигурация читает terraform.workspace, а сравнение сделано только для рабочего пространства «{ $name }». Укажите те, что вам нужны.
review-stray-values = Файл { $path } изменён, но неизвестно, какой корневой модуль его читает.
review-terragrunt = Файл { $path } изменён, но Planground не читает файлы Terragrunt.

review-added = Это развёртывание новое, поэтому оно начинается с пустого состояния.
review-symbols = { $count ->
        [one] У { $count } переменной
       *[other] У { $count } переменных
    } нет значения. Считается, что оно одинаково в обеих версиях.
review-unreached = { $count ->
        [one] { $count } блок
        [few] { $count } блока
       *[other] { $count } блоков
    } нельзя спланировать полностью, но изменение туда не доходит.

review-patch-plans = С этим патчем план такой: уничтожить { $destroy }, добавить { $add }, изменить { $change }.
review-patch-unproved = Часть плана с патчем неизвестна, поэтому перед применением прочитайте настоящий план.
review-patch-harms = Сам по себе он небезопасен для { $name }: там читаются те же файлы. { $reason }
review-patch-unchecked = Он не проверен ещё для { $count ->
        [one] { $count } развёртывания
       *[other] { $count } развёртываний
    } с теми же файлами.
review-patch-secret = Патч не показан, потому что в его строках есть секретное значение. Его выводит «planground fix».

review-no-configuration = Ни в одной из версий нет файлов .tf или .tofu.
review-root-unknown = Ни в одной из версий нет корневого модуля в { $path }.
review-var-file-unknown = Ни в одной из версий нет файла переменных { $path }.
review-variable-unknown = Переменная { $name } не объявлена ни в одном корневом модуле.
