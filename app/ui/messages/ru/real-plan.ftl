ui-real-plan-open = Разобрать настоящий план…
ui-real-plan-loaded = План загружен
ui-real-plan-unchecked = Движок остановился, не дочитав этот план.
ui-real-plan-placeholder =
    # План открыт без своей конфигурации.
    #
    # Перетащите сюда её папку, чтобы увидеть, где записано каждое
    # изменение, и проверить правки на состоянии из плана.
ui-real-plan-story = Все действия и значения взяты у настоящего инструмента.
ui-real-plan-shown = Это ваш настоящий план. Он остаётся в памяти этой вкладки: не сохраняется и не попадает в ссылку.
ui-real-plan-simulated = Это моделирование на состоянии и переменных из вашего настоящего плана.
ui-real-plan-restore = Вернуться к настоящему плану
ui-real-plan-restored = Восстановлен текст, с которым открыт план
ui-real-plan-close = Закрыть план
ui-real-plan-closed = План закрыт
ui-real-plan-files-used = Места в исходном тексте взяты из открытых файлов.
ui-real-plan-files-absent = Без его файлов нет ни мест в исходном тексте, ни правок.
ui-real-plan-files-different = В открытых файлах другие блоки или экземпляры, поэтому они не используются.
ui-real-plan-drift = { $count ->
        [one] { $count } объект изменён
        [few] { $count } объекта изменены
       *[many] { $count } объектов изменено
    } в обход инструмента.
ui-real-plan-saving = Перенос может уберечь объекты
ui-real-plan-blocks = Блоки moved
ui-real-plan-commands = Команды state mv
