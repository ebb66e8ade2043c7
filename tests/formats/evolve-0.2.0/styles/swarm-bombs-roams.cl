.name swarm-bombs-roams
.author corelife evolve
.strategy Evolved from seed 1, in the style swarm-bombs-roams.
.start start

c1: move ^(^<p1,p1) ^(^<c2,c2) -> S | move (4,0) ^(p1) -> W  | start: rand (0,0) ^(c2) -> W | c2: nop (0,0) -> W
move ^(^p1) ^(^c2) -> E             | jmpxn ^(c1) ^(p1) -> E | split @(^c2) -> N            | p1: data (0,0)
