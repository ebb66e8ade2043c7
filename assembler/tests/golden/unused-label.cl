top: nop -> E | back: nop -> W | _spare: data
