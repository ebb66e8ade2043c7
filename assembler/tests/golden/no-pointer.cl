move ^(>p) @(p) -> E | p: data
