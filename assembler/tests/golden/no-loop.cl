add (4,4) ^(p) -> E | move (0,0) @(^p) | p: data
