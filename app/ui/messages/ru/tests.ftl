ui-test-title = Тесты
ui-test-running = Выполняются…
ui-test-none = В файлах тестов пока нет блоков run для этого инструмента.
ui-test-stopped = Из-за ошибки в модуле или в файле тестов не выполняется ни один тест.
ui-test-module-broken = Тесты ждут, пока в модуле не будет исправлена синтаксическая ошибка.
ui-test-not-run = Тесты не удалось выполнить. После следующей правки будет новая попытка.
ui-test-status = { $status ->
        [pass] ✓ пройден
        [fail] ✗ провален
        [error] ✗ ошибка
        [undecided] ? не решён
       *[skip] – пропущен
    }
ui-test-count = { $status ->
        [pass] ✓ пройдено: { $count }
        [fail] ✗ провалено: { $count }
        [error] ✗ с ошибкой: { $count }
        [undecided] ? не решено: { $count }
       *[skip] – пропущено: { $count }
    }
