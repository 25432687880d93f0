## What happens to an object

cause-action = { $action ->
        [create] создаётся
        [read] читается при apply
        [replace] заменяется
        [undecided] изменяется или заменяется
        [delete] уничтожается
        [forget] убирается из состояния
       *[update] изменяется
    }
cause-change = { $count ->
        [1] { $address } { cause-action }
       *[other] { $address } { cause-action } (всего таких экземпляров: { $count })
    }
cause-object = { $address }, а он { cause-action }
cause-because = потому что { $step }
cause-name = { $name }
cause-argument = { $name } в { $block }

## Steps. Each can follow "потому что".

cause-unknown = значение { $name } станет известно только после apply
cause-changes = меняется { $name }
cause-changes-to = { $name } меняется с { $old } на { $new }
cause-forces = { $change }, а это требует замены
cause-provider-decides = провайдер планирует изменение, которое не объясняется ни одним аргументом
cause-through = значение берётся из { $name }
cause-through-more = значение проходит ещё через ряд других
cause-function = значение проходит через { $name }(), а её результат неизвестен целиком, если неизвестна хотя бы часть
cause-comes-from = значение берётся из { $object }
cause-members = значение собирается из экземпляров { $block }
cause-position = значение зависит от позиции в списке
cause-becomes = { $address } означал { $old }, а теперь означает { $new }
cause-shifts = { $name } сдвигается из { $from } в { $to }
cause-index-shifts = индекс { $address } сдвинулся
cause-depends-on = у { $block } есть depends_on
cause-leads-to = зависимость ведёт к { $object }
cause-waits = у того, от чего он зависит, есть неприменённые изменения
cause-waits-for = он ждёт { $object }
cause-triggered = срабатывает его replace_triggered_by
cause-watches = там указан { $object }
cause-reached = он зависит от того, что указано в -target
cause-depends = он зависит от { $block }
cause-tied-to-block = он зависит от { $block }, а depends_on и ссылки связывают блоки целиком, а не экземпляры
cause-repeats = он объявлен для { $object }
cause-succeeds = он приходит на смену { $object }
cause-omitted = цепочка через другие объекты ведёт к { $object }
cause-key-new = его ключа раньше не было
cause-key-gone = его ключа больше нет в for_each
cause-index-gone = count больше не доходит до его индекса
cause-repetition-changed = у его блока теперь ключи другого вида
cause-disabled = enabled равен false
cause-module-gone = { $module } больше нет

## Last steps

cause-edited = вы изменили { $what }
cause-input = в { $what } передано другое значение
cause-file = { $what } читает файл, который вы изменили
cause-applied = один из прошлых apply изменил { $what }, не затронув зависимые объекты
cause-removed = вы удалили { $names }
cause-inserted = вы вставили { $names }
cause-exchanged = вы удалили { $old } и вставили { $new }
cause-reordered = вы изменили порядок элементов
cause-count-differs = число экземпляров { $block } меняется с { $old } на { $new }
cause-keys-differ = у { $block } не те ключи, что в состоянии
cause-imported = блок import берёт под управление объект, который отличается от описанного
cause-block-gone = { $block } больше нет в конфигурации
cause-block-new = { $block } ещё нет в состоянии
cause-moved-nowhere = блок moved переносит его на адрес, которого нет в конфигурации
cause-forgotten = блок removed выводит его из-под управления
cause-impure = { $name }() при каждом apply даёт новое значение
cause-unknown-source = значение зависит от чего-то, что в плане не названо
cause-drifted = { $name } изменили в обход этой конфигурации
cause-vanished = его удалили в обход этой конфигурации
cause-tainted = он помечен как tainted: создание оборвалось или пометку поставили вручную
cause-deposed = он остался от прошлой замены
cause-check = его заново читает блок check
cause-requested = он указан в -replace
cause-destroying = вы попросили его уничтожить

## Remarks

cause-created-first = Новый объект создаётся раньше, чем уничтожается старый, потому что { $reason }.
cause-created-first-anyway = Новый объект создаётся раньше, хотя в блоке написано create_before_destroy = false: { $reason }.
cause-early-user = от него зависит { $block }, у которого включён create_before_destroy
cause-early-user-through = от него через { $route } зависит { $block }, у которого включён create_before_destroy
cause-also-forced = Замены требует и другое: { $names }.
cause-made-anew = По сути это замена: для того же элемента заново создаётся { $address }.
cause-same-object = Создаваемый { $address } — тот же объект под новым адресом.
cause-same-object-retyped = Создаваемый { $address } — тот же объект с новым типом.

## A group's headline

cause-headline = { $subject } { $tally }.
cause-one-edit = Одна правка ({ $what })
cause-removal = удаление: { $what }
cause-addition = добавление: { $what }
cause-exchange = { $old } → { $new }
cause-renaming = переименование { $old } в { $new }
cause-reordering = новый порядок элементов
cause-instances = экземпляры { $block }
cause-same-change = Одинаковое изменение в { $count } { $count ->
        [one] блоке
       *[other] блоках
    } ({ $what })
cause-from-to = { $name }: { $old } → { $new }
cause-in-blocks = { $name } в { $count } { $count ->
        [one] блоке
       *[other] блоках
    }
cause-by-import = Блок import
cause-by-taint = Пометка tainted
cause-by-deposed = Незавершённая замена
cause-by-removed = Блок removed
cause-by-moved = Блок moved
cause-by-drift = Дрейф в { $block }
cause-by-dependency = Зависимость { $block }
cause-by-unknown = Неизвестное значение в { $block }
cause-plan = План
cause-rest = Остальная часть плана
cause-verb = { $verb ->
        [delete] уничтожает
        [replace] заменяет
        [undecided] изменяет или заменяет
        [forget] убирает из состояния
        [create] создаёт
       *[update] изменяет
    }
cause-objects = { cause-verb } { $count } { $count ->
        [one] объект
        [few] объекта
       *[many] объектов
    }
cause-more-objects = { cause-verb } { $count }
cause-reads = читает при apply { $count } { $count ->
        [one] источник
        [few] источника
       *[many] источников
    } данных

## Collateral changes that no shift is behind

cause-both = { $first } { $second }
cause-side-effects = Из-за { $cause } план заодно { $tally }.
cause-of-argument = изменения { $name } в { $block }
cause-of-unknown = неизвестного значения { $name } в { $block }
cause-of-block = изменений в { $block }
cause-of-destroy = выборочного уничтожения
cause-of-many = { $count } { $count ->
        [one] изменения
       *[other] изменений
    }
cause-collateral-unknown = Он меняется только потому, что значение, которое он читает, неизвестно до apply.
cause-collateral-read = Он меняется только потому, что чтение источника данных отложено до apply.
cause-collateral-trigger = Он меняется только потому, что срабатывает replace_triggered_by.
cause-collateral-destroy = Он уничтожается только потому, что зависит от указанного в -target.
cause-collateral-inside = Часть изменений в нём — побочные.

## The graph

cause-node = { cause-action }: { $count }
cause-node-collateral = { $fate }, побочно
cause-edge-shift = сдвиг индекса
cause-edge-dependency = зависимость
