ui-console = Консоль
ui-console-explanation = Введите выражение, чтобы увидеть его значение в плане. Стрелка вверх возвращает прежние.
ui-console-expression = Выражение
ui-console-evaluate = Вычислить
ui-console-scope = Экземпляр модуля
ui-root-module = Корневой модуль
