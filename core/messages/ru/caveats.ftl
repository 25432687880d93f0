caveats-in-place-of-totals = Неизвестно, изменятся ли ресурсы.
caveat-may-replace = { $count ->
        [one] { $count } из изменений может оказаться заменой.
       *[other] { $count } из изменений могут оказаться заменами.
    }
caveat-unjudged = { $count ->
        [one] Судьба { $count } существующего объекта
       *[other] Судьба { $count } существующих объектов
    } неизвестна: возможны изменение и уничтожение.
caveat-missing-module = { $count ->
        [one] { $count } модуль не установлен
        [few] { $count } модуля не установлены
       *[many] { $count } модулей не установлены
    }, и план неполон.
caveat-needs-mock = { $count ->
        [one] { $count } блок ждёт
        [few] { $count } блока ждут
       *[many] { $count } блоков ждут
    } значения, которое не имитируется.
caveat-empty-mock = Для { $count ->
        [one] { $count } источника
       *[other] { $count } источников
    } данных задано пустое значение, поэтому экземпляров может не хватать.
caveat-other-configuration = { $count ->
        [one] { $count } источник данных читается
        [few] { $count } источника данных читаются
       *[many] { $count } источников данных читаются
    } теперь через другую конфигурацию провайдера, и результат может быть иным.
caveat-assumed-unchanged = Неизменность { $count ->
        [one] { $count } объекта или выходного значения
       *[other] { $count } объектов или выходных значений
    } лишь предполагается.
caveat-other-version = { $count ->
        [one] { $count } изменение оценено
        [few] { $count } изменения оценены
       *[many] { $count } изменений оценены
    } по другой версии провайдера.
