again: sub (1,0) ^(left) -> E | jmpxn ^(again) (left) | left: data (9,0)
