move (0,0) @(^>p<,p) -> E | p: data
