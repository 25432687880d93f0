basis-language = Это следует из правил языка.
basis-measured = Измерено на настоящем провайдере { $provider } { $version }.
basis-undecided = Изменить или заменить: решает провайдер. Planground не знает, к чему ведёт изменение { $name }, и показывает изменение на месте.
basis-direction = Последствия изменения { $name } зависят от значения. Предполагается, что они те же, что у измеренного изменения в ту же сторону.
basis-marked = Предположение по пометкам в вашем файле .tfschema.hcl.
basis-placeholder = Старое или новое значение { $name } предположил Planground, поэтому настоящий план может не увидеть здесь изменения.
basis-blocks-unknown = Блоки { $name } станут известны только после применения, поэтому пока неясно, что они изменят. Следующий план может показать больше.
basis-left-out = { $name } есть в состоянии, но не в конфигурации. Предполагается, что его убрали. Если его заполнило облако, настоящий план может его не тронуть.
basis-not-simulated = Часть этого не имитируется, а в состоянии не записано, как она получена. Следующее применение это запишет.
basis-fits = Часть этого запрашивается извне. Написанное сходится с состоянием, и считается, что запрос вернёт то же, что и раньше.
basis-other-look-up = { $name } теперь запрашивается или вычисляется из запроса иначе и считается изменённым. Настоящий план может получить то же значение.
basis-no-data = У Planground нет данных об этом типе { $provider }. Аргументы берутся как написаны и не проверяются.
basis-only-written = У Planground нет данных об этом типе { $provider }, поэтому сравниваются только написанные аргументы. Удаления аргумента он не заметит.
basis-schema-only = Известна только схема { $provider }, но не его значения по умолчанию и не поведение.
basis-other-version = Предполагается поведение { $provider } { $version }, хотя вы просите другую версию.
basis-import = Предполагается, что импортируемый объект соответствует конфигурации. Настоящий план покажет отличия.
basis-mocked = Эти значения взяты из вашего файла .tfmock.hcl.
basis-other-configuration = В прошлый раз это читалось через другую конфигурацию провайдера. Предполагается, что результат тот же, но в настоящем плане он может отличаться.
basis-stored = Эти значения взяты из состояния. Настоящий план прочитает их заново.
basis-not-read = Planground не может спросить { $provider }. Задайте нужные значения в файле .tfmock.hcl.
basis-placeholders = Planground не может спросить облако. Идентификаторы — заглушки, а остальное не имитируется, пока вы не зададите его в файле .tfmock.hcl.
basis-region = Регионом считается { $region }.
basis-account = Аккаунтом считается { $account }.
basis-zones = Считается, что в { $region } есть зоны a, b и c.
provider-data-damaged = Данные провайдера в { $path } повреждены или относятся к другой версии Planground. Повторите попытку или перезагрузите страницу.
provider-other-version = Здесь запрошен { $provider } { $wanted }, а Planground измерял { $version }. Планы могут отличаться, а незнакомый аргумент даёт лишь предупреждение.
provider-no-resource-type = У провайдера { $provider } нет типа ресурса { $name }.
provider-no-data-source = У провайдера { $provider } нет источника данных { $name }.
schema-file-invalid = { $path } — неправильный JSON в UTF-8 (строка { $line }). Создайте его командой: terraform providers schema -json
replacement-mark-invalid = В этом файле пишут блоки вида: resource "TYPE" {"{"} forces_replacement = ["name"] {"}"}. В блоке может быть и updates_in_place.
argument-unknown = Здесь нельзя задать ничего с именем { $name }.
argument-like-meta = { $name } — это не { $meant }. Такой аргумент достанется провайдеру, а тот вряд ли его знает.
argument-of-other-version = В измеренной версии провайдера здесь нет { $name }. В вашей он может быть; Planground его пропускает.
argument-missing = Здесь нужно задать { $name }.
argument-required-null = У { $name } должно быть значение, а null означает, что оно не задано.
argument-read-only = { $name } задаёт только провайдер. Его можно читать, но не записывать.
argument-ephemeral = { $name } сохраняется в состоянии, а эфемерное значение сохранять нельзя. Его принимает только аргумент «только для записи».
argument-deprecated = Провайдер объявил { $name } устаревшим. Замена названа в его документации.
argument-wrong-type = Это значение не подходит для { $name }: { $reason }.
argument-is-block = { $name } — это блок. Пишите его без знака равенства.
argument-one-of = Задайте хотя бы одно из: { $names }.
argument-exactly-one = Задайте ровно одно из: { $names }.
argument-too-small = Здесь { $name } должно быть не меньше { $least }.
block-is-argument = { $name } — это аргумент, а не блок. Пишите его со знаком равенства.
block-and-argument = { $name } задан ещё и через знак равенства. Используйте либо аргумент, либо блоки.
block-label-count = У блока { $name } { $count ->
        [0] не бывает метки
       *[other] должна быть одна метка
    }.
block-label-repeated = У другого блока { $name } такая же метка.
block-too-few = Блоков { $name } здесь должно быть не меньше { $least }, а их { $count }.
block-too-many = Блоков { $name } здесь может быть не больше { $most }, а их { $count }.
dynamic-meta-block = dynamic не может породить блок { $name }: тот читается до любых вычислений. Напишите его явно.
dynamic-stray = { $name } не может стоять прямо в блоке dynamic. Содержимое порождаемых блоков пишется внутри content.
dynamic-content = В блоке dynamic нужен ровно один блок content с содержимым порождаемых блоков.
dynamic-iterator = iterator — простое имя, без кавычек и точек: iterator = rule.
dynamic-labels = labels — список с одной меткой порождаемого блока: labels = [item.key].
dynamic-label-value = Метка должна быть несекретной строкой, известной в плане.
dynamic-over-null = for_each равен null. Чтобы блоков не было, передайте пустую коллекцию: value == null ? [] : value.
dynamic-over-single = for_each нужна коллекция, а это одно значение типа { $kind }. Чтобы породить один блок, возьмите его в квадратные скобки.
mock-block = В файле заглушек пишут блоки mock_data "TYPE", mock_resource "TYPE", override_data и override_resource.
mock-values = Передайте атрибуты одним объектом: { $argument } = {"{"} id = "example" {"}"}.
mock-target = target — это адрес: data.TYPE.NAME в override_data и TYPE.NAME в override_resource.
mock-attribute-unknown = У { $kind } нет атрибута { $name }.
mock-attribute-type = { $name } должен иметь тип { $wanted }.
policy-not-json = Объединяемый документ — не JSON. { $reason }
policy-sid-repeated = У двух statement одинаковый sid. Дайте каждому свой или замените один через override_policy_documents.
random-empty-range = min больше max, и выбрать число не из чего.
random-no-characters = Все виды символов выключены, и выбрать не из чего.
random-too-long = { $name } больше { $limit } — столько Planground не придумывает.
time-not-rfc3339 = { $name } должно быть временем вида 2030-01-31T12:00:00Z.
time-out-of-range = Это время слишком далеко в прошлом или будущем.
offer-mock = Задать значение для { $address }
offer-mark-replace = Изменение { $name } вызывает замену
offer-mark-update = { $name } меняется на месте
