printed-introduction = Имитация Planground. { $tool } построил бы такой план:
printed-sign-create = создать
printed-sign-update = изменить на месте
printed-sign-destroy = уничтожить
printed-sign-replace = уничтожить, затем создать замену
printed-sign-replace-new-first = создать замену, затем уничтожить
printed-sign-read = прочитать при применении
printed-sign-forget = перестать управлять, не уничтожая
printed-state-matches = Состояние уже соответствует конфигурации.
printed-nothing-to-destroy = Уничтожать нечего.
story-moves = { $count ->
        [one] { $count } объект переезжает на новый адрес
        [few] { $count } объекта переезжают на новые адреса
       *[many] { $count } объектов переезжают на новые адреса
    }; в итогах это не учитывается.
printed-not-simulated = (не имитируется)
printed-failed = (нет значения из-за ошибки)
printed-too-large = (слишком велико для вывода)
printed-provider-decides = (изменить или заменить: решает провайдер)
printed-notes = Где настоящий план может отличаться:
printed-unjudged = Planground не может сказать, что будет с этими объектами. { $why }
printed-assumed-instances = Набор экземпляров у этих блоков опирается на заглушку или на ваш файл .tfmock.hcl.
printed-assumed-values = Часть значений у этих объектов опирается на заглушку или на ваш файл .tfmock.hcl.
printed-assumed-outputs = Эти выходные значения опираются на заглушку или на ваш файл .tfmock.hcl.
printed-more = и ещё { $count }
printed-place = в { $file }, строка { $line }:
printed-instances = в { $addresses }{ $more ->
        [0] {""}
       *[other] {" "}и ещё { $more }
    },
printed-suggestion = Возможно, имелось в виду «{ $name }»?
