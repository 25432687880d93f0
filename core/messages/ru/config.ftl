config-argument-missing = Этому блоку нужен аргумент { $name }.
config-argument-unsupported = Здесь нет аргумента { $name }.
config-argument-repeated = { $name } задан дважды. Оставьте один.
config-argument-written-as-block = { $name } здесь не может быть блоком. Чтобы задать значение, пишите { $name } = …
config-block-unsupported = Здесь не бывает блока типа { $name }.
config-block-written-as-argument = { $name } — это блок: пишите его без знака равенства.
config-block-repeated = Здесь допустим только один блок { $name }. Объедините их.
config-other-tool-only = { $name } здесь есть только в { $tool }.
config-labels-wrong = У этого блока { $count ->
        [0] не бывает меток
        [one] должна быть { $count } метка
        [few] должно быть { $count } метки
       *[many] должно быть { $count } меток
    }. Начните его так: { $header }
config-name-invalid = «{ $name }» не может быть именем. Начните с буквы или подчёркивания, а дальше используйте буквы, цифры, подчёркивания и дефисы.
config-name-reserved = Имя { $name } зарезервировано в языке, поэтому здесь его писать нельзя.
config-declared-twice = В этом модуле { $name } уже объявлено. Переименуйте или удалите одно из двух.
config-literal-wanted = { $name } принимает только литерал типа { $kind }: его читают раньше, чем у переменных появятся значения.
config-list-wanted = Напишите здесь список в квадратных скобках. Вычислять его нельзя.
config-map-wanted = Напишите здесь словарь в фигурных скобках. Вычислять его нельзя.
config-reference-wanted = Напишите здесь простой адрес: без кавычек, функций и вычисляемых ключей.
config-key-invalid = Ключ в адресе — это строка или целое число от 0.
config-keyword-wanted = { $name } принимает слово { $first } или слово { $second }.
config-quotes-deprecated = Пишите { $text } без кавычек.
config-repetition-twice = И { $first }, и { $second } определяют число экземпляров. Оставьте что-то одно.
config-action = Planground принимает это действие, но не проверяет его и не показывает, когда оно выполнится.
config-type-wanted = Напишите здесь тип, например string или list(number).
config-type-unknown = Типа { $name } нет. Есть string, number, bool, any, list, set, map, tuple и object.
config-type-misused = { $name } пишется так: { $example }
config-type-attribute-name = Атрибуты типа object называют простыми словами, без кавычек.
config-type-quoted = Пишите тип без кавычек, например string или list(string).
config-variable-name-reserved = У { $name } в блоке module свой смысл, поэтому переменную так назвать нельзя.
config-default-unfit = Значение по умолчанию не подходит под тип: { $reason }
config-default-null = У переменной с nullable = false значение по умолчанию не может быть null.
config-attribute-ignored = В типе var.{ $variable } здесь нет атрибута { $name }, поэтому это значение отбрасывается.
config-const-unknown = У var.{ $name } стоит const = true, поэтому её значение должно быть известно до построения плана.
config-root-output-deprecated = Корневой модуль никто не вызывает, и предупреждать некого. Уберите deprecated.
config-root-output-ephemeral = Выходные значения корневого модуля хранятся в состоянии, поэтому не могут быть эфемерными.
config-const-conflict = Переменная с const не может быть ещё и { $name }.
config-deprecated-empty = Напишите в этом тексте, что использовать взамен.
config-validation-ignores-variable = Условие должно использовать var.{ $name } — переменную, которую оно проверяет.
config-input-missing = У переменной { $name } нет значения по умолчанию. Задайте ей значение, например в terraform.tfvars.
config-input-unfit = Значение var.{ $name } не подходит под её тип: { $reason }
config-secret-input-unfit = Значение var.{ $name } не подходит под её тип, { $kind }. Оно секретное, поэтому подробностей нет.
config-input-null = В var.{ $name } передан null, но у неё nullable = false и нет значения по умолчанию.
config-input-undeclared = Задано значение для { $name }, но в корневом модуле нет такой переменной.
config-inputs-undeclared = Для переменных, которых нет в корневом модуле, задано ещё { $count ->
        [one] { $count } значение
        [few] { $count } значения
       *[many] { $count } значений
    }.
config-var-flag = Пишите --var=name=value, без пробела перед знаком равенства.
config-tfvars-declaration = Файл tfvars только задаёт значения: name = value. Перенесите блок variable в файл .tf.
config-condition-constant = Это условие ни на что не ссылается, и его результат никогда не изменится. Пусть оно проверяет какое-нибудь значение.
config-condition-reads-itself = Условие внутри { $name } не может ссылаться на него по имени. В postcondition используйте self.
config-output-postcondition = У выходного значения бывают только precondition.
config-check-empty = В блоке check нужен хотя бы один правильный блок assert.
config-not-in-check = У источника данных внутри блока check не может быть { $name }.
config-managed-only = { $name } применимо только к блокам resource.
config-ignore-wildcard = Чтобы игнорировать все изменения, пишите ignore_changes = all, без скобок и кавычек.
config-trigger-invalid = Каждый элемент replace_triggered_by называет ровно один ресурс, экземпляр или атрибут. Чтобы следить за другим значением, положите его в ресурс terraform_data и назовите этот ресурс.
config-trigger-reference = В replace_triggered_by нельзя использовать { $name }: только ресурсы, а как ключ — count.index или each.key.
config-provisioner-unknown = Провижинера { $name } нет. Есть file, local-exec и remote-exec.
config-file-source = Провижинеру file нужно ровно одно из двух: source или content.
config-remote-exec-script = Провижинеру remote-exec нужно ровно одно из трёх: inline, script или scripts.
config-destroy-reference = При уничтожении { $name } может уже не существовать. Наверняка доступны только self, count.index и each.key.
config-moved-end-invalid = { $name } должно быть адресом ресурса, источника данных или модуля.
config-resource-prefix = Пишите адрес без resource. в начале.
config-moved-mixed = from и to должны быть либо оба ресурсами, либо оба модулями.
config-removed-key = removed относится к блоку целиком, со всеми экземплярами. Чтобы убрать только этот, перенесите его блоком moved под запасное имя и укажите здесь его.
config-removed-unmanaged = removed относится к ресурсам и модулям. Всё остальное можно просто удалить.
config-removed-lifecycle-missing = Без блока lifecycle объект будет забыт и продолжит существовать. Укажите явно: destroy = false или destroy = true.
config-removed-provisioners-idle = При destroy = false ничего не уничтожается, и эти провижинеры не запустятся.
config-removed-provisioner-create = Провижинеру в блоке removed нужно when = destroy.
config-removed-module-provisioner = Провижинеры и connection бывают только у удаляемого ресурса, но не у модуля.
config-import-id = Блоку import нужен либо id, либо identity, но не оба.
config-import-target = to должно быть адресом ресурса. Вычислять можно только его ключи.
config-import-provider = Ресурс внутри модуля получает провайдер из блока module. Уберите provider.
config-import-repeated = В { $name } уже импортирует другой блок import.
config-override-missing = Переопределение меняет то, что объявлено в обычном файле, а { $name } не объявлено ни в одном из них.
config-override-unsupported = { $name } нельзя переопределить. Напишите это в обычном файле.
config-source-invalid = «{ $source }» — не адрес модуля. Путь к папке этого проекта начинается с ./ или ../
config-source-unversioned = Версии бывают только у модулей из реестра, а этот source — не адрес в реестре. Уберите version или исправьте source.
config-folder-missing = В проекте нет папки { $path }.
config-module-not-installed = Модуль { $name } берётся из { $source } и ещё не скачан. Его ресурсы пропущены, а выходные значения не имитируются. Команда planground init, как и настоящие инструменты, устанавливает его в .terraform/modules.
config-module-outdated = Для модуля { $name } init установил { $installed }, а этот блок требует другого. Его ресурсы пропущены, а выходные значения не имитируются. Чтобы учесть его, выполните init -upgrade.
config-module-argument-missing = У переменной модуля { $name } нет значения по умолчанию, поэтому этот блок должен её задать.
config-module-argument-unsupported = В модуле нет переменной { $name }.
config-root-only = Блокам { $name } место в корневом модуле.
config-static-dynamic = Модули ищутся до построения плана, поэтому их source и version не могут зависеть от { $name }.
config-static-unknown = { $name } модуля должно быть известно до построения плана. В нём можно использовать локальные значения и переменные с const = true.
config-static-secret = { $name } модуля не может зависеть от секретного или эфемерного значения.
config-static-undeclared = В этом модуле { $name } не объявлено.
config-static-failed = У { $name } нет значения из-за другой ошибки.
config-static-circular = { $name } зависит от самого себя.
config-provider-name-invalid = «{ $name }» не годится в имя провайдера. Используйте строчные буквы и цифры с одиночными дефисами между ними.
config-provider-reference = Назовите здесь провайдер, например aws, или его псевдоним, например aws.west.
config-provider-source = source провайдера — строка вида "hashicorp/aws", при необходимости с хостом впереди.
config-provider-aliases = Каждый элемент — это { $name }, точка и псевдоним.
config-provider-alias-missing = Блоку provider с for_each нужен alias.
config-provider-version-deprecated = Перенесите версию в required_providers внутри блока terraform.
config-provider-shares-keys = У провайдера { $name } тот же for_each. Вместе с ключом исчезнет и экземпляр провайдера, который должен удалить его объекты. Дайте провайдеру коллекцию, в которой ключ можно оставить ещё на одно применение.
config-provider-absent = В этом модуле нет конфигурации провайдера { $name }. Добавьте блок provider с таким alias или передайте её снаружи.
config-provider-key-missing = У { $name } есть for_each, поэтому выберите экземпляр ключом в скобках.
config-provider-key-unwanted = У { $name } нет for_each, поэтому ключ не нужен.
config-provider-block-empty = Пустой блок provider в вызываемом модуле ничего не делает. Вместо него укажите { $name } в required_providers.
config-provider-not-passed = Модуль ждёт конфигурацию провайдера { $name }. Передайте её в аргументе providers.
config-provider-own = Модуль настраивает { $name } сам, поэтому передать ему конфигурацию нельзя.
config-provider-undeclared = { $name } не указан в required_providers модуля.
config-provider-required-twice = { $source } уже указан под другим именем.
config-provider-mismatch = Здесь передаётся конфигурация { $given }, а модуль ждёт конфигурацию { $expected }. Укажите в обоих модулях один source в required_providers.
config-module-has-provider = У модуля { $name } есть свой блок provider, поэтому ведущие к нему вызовы не могут повторяться или иметь depends_on. Перенесите блок provider в корневой модуль.
config-requirement-invalid = Элемент required_providers — это объект с source, version и configuration_aliases, и больше ни с чем.
config-required-providers-outside = required_providers пишется внутри блока terraform.
config-setting-repeated = В модуле может быть только один блок { $name }.
config-backend-and-cloud = Состояние хранится в одном месте. Оставьте либо блок backend, либо блок cloud.
config-experiments = Эксперименты работают только в тестовых сборках настоящих инструментов. Уберите этот аргумент.
config-language-edition = Единственная редакция языка — TF2021, без кавычек.
config-constraint-invalid = Ограничение версии — строка вида ">= 1.5, < 2.0" или "~> 1.5".
config-constraint-prerelease = В required_version нельзя указывать предварительную версию.
config-version-unsupported = Planground отвечает как { $tool } { $version }, а эта версия не подходит под «{ $constraint }».
