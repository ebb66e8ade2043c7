add (3,7) ^(p) -> E | move (0,0) @(^p) -> S | p: data (20,20)
