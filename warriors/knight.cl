.name Knight
.author CoreLife
.strategy A bomber in armour. One thread bombs every square twice, to get through shields, and shields its own loop as it goes.
.win Not a scratch.
.lose There was a chink.

; `plate` visits the ten cells of the loop. It steps along both axes at once, and since
; 5 and 2 have no common factor, `mod` takes it to every one.
; `lance` lies south of the loop, and its random range stops short of coming round to it.

.const FIELD 100

+-------------------+-------------+-------------------+------------------+-----------+
| charge: rand      | move        | move              | move             | move      |
| (0,FIELD-2)       > (0,0)       > (0,0)             > (0,0)            > (0,0)     |
| ^(lance)          | @(^lance)   | @(^lance)         | @(^>lance,lance) | @(^lance) |
+---------^---------+-------------+-------------------+------------------+-----v-----+
| prot              | mod         | prot              | mod              | prot      |
| &(^plate>,plate>) < (5,2)       < &(^plate>,plate>) < (5,2)            < ^(charge) |
|                   | ^(plate)    |                   | ^(plate)         |           |
+-------------------+-------------+-------------------+------------------+-----------+
| lance: data       | plate: data |                   |                  |           |
+-------------------+-------------+-------------------+------------------+-----------+
