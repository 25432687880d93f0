real-plan-basis = Взято из настоящего плана.
real-plan-basis-simulated = Этот план смоделировал Planground, настоящий инструмент его не строил.
real-plan-origin = План построен в { $tool } { $version }.
real-plan-origin-timed = План построен в { $tool } { $version }, время: { $time }.
real-plan-errored = Настоящий инструмент остановился на ошибке и сохранил только то, что успел спланировать. Сама ошибка — в выводе команды plan.
real-plan-not-reached = Настоящий инструмент остановился на ошибке, не дойдя до этого объекта.

real-plan-caveat-errored = План оборвался на ошибке, поэтому полный план может удалить больше.
real-plan-caveat-incomplete = План охватывает только часть конфигурации, как при -target, поэтому полный план может удалить больше.
real-plan-caveat-deferred = { $count ->
        [one] { $count } изменение отложено
        [few] { $count } изменения отложены
       *[many] { $count } изменений отложено
    } до следующего плана.
real-plan-caveat-simulated = Это модель Planground, а не план настоящего инструмента.

real-plan-drift = Изменено в обход инструмента:
real-plan-drift-changed = У { $address } изменилось: { $attributes }.
real-plan-drift-deleted = { $address } больше не существует.
real-plan-misjudged = Это проверено на модели, а она для { $first } даёт не то действие, что настоящий план.
real-plan-save-renamed = { $count ->
        [one] { $count } объект удаляется и создаётся
        [few] { $count } объекта удаляются и создаются
       *[many] { $count } объектов удаляются и создаются
    } заново с теми же аргументами по другому адресу. Перенос позволит этого избежать. Для проверки постройте план ещё раз.
real-plan-save-shifted = Эти команды переносят каждый объект на новый индекс его элемента и уберегут от удаления { $count ->
        [one] { $count } объект
        [few] { $count } объекта
       *[many] { $count } объектов
    }. Выполните их в этом порядке и перед применением постройте план ещё раз.
real-plan-save-shifted-maybe = Эти команды переносят каждый объект на новый индекс его элемента и могут уберечь от удаления { $count ->
        [one] { $count } объект
        [few] { $count } объекта
       *[many] { $count } объектов
    }. Останется различие в { $arguments }, и оно всё ещё может вызвать пересоздание. Выполните команды в этом порядке и перед применением постройте план ещё раз.

real-plan-how = terraform plan -out=tfplan && terraform show -json tfplan > plan.json
real-plan-unrecognised = Это не план в JSON. Чтобы получить его, выполните: { real-plan-how }
real-plan-empty = Здесь пусто. Чтобы получить план в JSON, выполните: { real-plan-how }
real-plan-is-binary = Это сохранённый план в собственном формате инструмента. Чтобы получить его в JSON, выполните в папке, где он построен: terraform show -json ФАЙЛ > plan.json
real-plan-is-events = Это журнал команды plan -json, значений в нём нет. Чтобы получить план в JSON, выполните: { real-plan-how }
real-plan-is-printed = Это план в виде текста для чтения, большинство значений в нём опущено. Чтобы получить его в JSON, выполните: { real-plan-how }
real-plan-is-state = Это состояние, а не план. Чтобы получить план в JSON, выполните: { real-plan-how }
real-plan-is-encrypted = Файл зашифрован, а Planground не принимает ключей. Чтобы получить план в открытом виде, выполните: tofu show -json ФАЙЛ > plan.json
real-plan-several = Здесь несколько документов JSON. Сохраните план каждого корневого модуля в отдельный файл.
real-plan-format = У этого плана формат { $version }, а Planground читает 0.2 и 1.x: их пишет Terraform начиная с 0.15.
real-plan-too-large = Размер этого плана больше предела, который читает Planground (в байтах: { $limit }).
real-plan-damaged = План обрезан или повреждён: строка { $line }, столбец { $column }. Чтобы получить его заново, выполните: terraform show -json tfplan > plan.json
real-plan-address = В плане указано { $address }, но это не адрес экземпляра ресурса.
real-plan-repeated = { $address } встречается в плане дважды.
real-plan-action = Для { $address } в плане указаны действия, которых Planground не знает: [{ $actions }].

real-plan-request-conflict = request.{ $name } нельзя передать вместе с request.plan: в плане это уже решено.
real-plan-request-explain-only = request.plan принимает только explain.
