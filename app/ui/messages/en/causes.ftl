ui-causes = Why these change
ui-causes-tab = Causes
ui-causes-none = This panel shows the causes of updates, replacements and destroys, once the plan lists any.
ui-causes-ask = Why?
ui-causes-why = Why it changes
ui-causes-to-picture = Show why in the picture
ui-causes-picture = The cascade, from the cause to what it changes
ui-causes-download = The picture could not be downloaded. Reload the page to try again; the list below has the same causes.
ui-causes-root = cause
ui-causes-action = { $action }{ $count ->
        [1] {""}
       *[other] {" "}{ $count }
    }
ui-causes-folded = and { $count } more
ui-causes-mark = collateral
ui-causes-collateral = Collateral.
ui-causes-follows = Follows from { $cause }.
ui-causes-legend = { $count ->
        [one] 1 change is collateral: it follows
       *[other] { $count } changes are collateral: they follow
    } from an edit elsewhere.
ui-causes-key = marks a collateral change: a side effect, not what the edit asks for.
