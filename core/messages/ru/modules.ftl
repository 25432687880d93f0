modules-no-version = Ни одна версия не подходит под { $constraint }. Самая новая — { $newest }.
modules-no-folder = В «{ $path }» нет файлов.
modules-too-many = Пришлось бы установить больше { $limit } модулей. Возможно, один из них вызывает сам себя.
