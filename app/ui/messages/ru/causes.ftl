ui-causes = Почему это меняется
ui-causes-tab = Причины
ui-causes-none = Здесь появятся причины изменений, замен и удалений, когда они будут в плане.
ui-causes-ask = Почему?
ui-causes-why = Почему меняется
ui-causes-to-picture = Показать причину на схеме
ui-causes-picture = Каскад: от причины к тому, что она меняет
ui-causes-download = Не удалось загрузить схему. Обновите страницу, чтобы повторить; те же причины есть в списке ниже.
ui-causes-root = причина
ui-causes-action = { $action }{ $count ->
        [1] {""}
       *[other] {" "}{ $count }
    }
ui-causes-folded = и ещё { $count }
ui-causes-mark = побочное
ui-causes-collateral = Побочное изменение.
ui-causes-follows = Причина: { $cause }.
ui-causes-legend = { $count ->
        [one] { $count } побочное изменение
        [few] { $count } побочных изменения
       *[many] { $count } побочных изменений
    }: следствие правки в другом месте.
ui-causes-key = отмечает побочные изменения, которых в самой правке нет.
