.name Champion
.author CoreLife
.strategy A radar finds the enemy's plot in about ten ticks, and two guns rake it with rows and columns of bombs.
.strategy Before and after, the guns bomb the whole field from under shields, and sweepers take two squares a tick each.
.win As planned.
.lose Back to the drawing board.

; Columns 0-7 of rows 0-6 are one block, with a thread on every cell. It can win on area without the rest.
; Its numbers suit the default field.
;
; SWEEPERS, rows 0-2. The second operand steps the cell's own value, and bombs there. The step marks on the
; first operand are two more write attempts, on a line nearby. They share no pointer that could be hit.
;
; GUNS, rows 3-6. One steps the pointer `east` and the other `down`, 12 times a tick: the width of a plot.
; The south-west of a block runs last, so the two `rand`s give the next tick's aim unless `aim` overrules them.
;
; GUARDS, column 0 of rows 3-6. Each shields its own row, at the column in `post`, which goes round in 8 ticks.
; A gun steps `post` in passing. That gun, the `mod` and the guards are placed so that they run in this order.
;
; RADAR, columns 8-10. Each row probes one lane of the field, going north. Its `move` holds the probe's place,
; and on a hit adds it to a queue that runs east from `tail`.
;
; SPOTTER, rows 7-9, one thread. It takes a hit from the queue. `edge` lies where it undoes the radar's last
; stride and looks one square north-east, which tells a plot from a stray bomb. The spotter walks to the plot's
; west and north edges, and then each `split` aims both guns for one tick. `left` counts bursts in X and
; volleys in Y. If the spotter is killed, the guns go back to random fire.
;
; START, row 10. The radar sets off before the block, which would otherwise use up the thread limit.

.const FIELD 100
.const STRIDE 10  ; from one probe to the next along a lane
.const SCAN 16  ; ticks that the radar is left on, once the block has started
.const BURSTS 4  ; of three lines each, to rake a plot once
.const VOLLEYS 8  ; times that it is raked
.start begin

+--------------+----------------+----------------+----------------+----------------+-----------------+----------------+----------------+----------------------+------------+------------+--------------+
| move         | move           | move           | move           | move           | move            | move           | move           | move                 | jmpot      | sub        |              |
| (^>14,0>)    * (^>24,37>)     * (^>34,74>)     * (^>44,11>)     * (^>54,48>)     * (^>64,85>)      * (^>74,22>)     * (^>84,59>)     | (5,0)                | ^(-1,0)    < (0,STRIDE) |              |
| &(^0,>0)     | &(^0,>0)       | &(^0,>0)       | &(^0,>0)       | &(^0,>0)       | &(^0,>0)        | &(^0,>0)       | &(^0,>0)       | @(^>tail,tail)       | &(^-1,0)   | ^(-2,0)    |              |
+------*-------+-------*--------+-------*--------+-------*--------+-------*--------+--------*--------+-------*--------+-------*--------+----------------------+------------+-----^------+--------------+
| move         | move           | move           | move           | move           | move            | move           | move           | move                 | jmpot      | sub        |              |
| (^>0,12>)    * (^>37,22>)     * (^>74,32>)     * (^>11,42>)     * (^>48,52>)     * (^>85,62>)      * (^>22,72>)     * (^>59,82>)     | (16,0)               | ^(-1,0)    < (0,STRIDE) |              |
| &(^>0,0)     | &(^>0,0)       | &(^>0,0)       | &(^>0,0)       | &(^>0,0)       | &(^>0,0)        | &(^>0,0)       | &(^>0,0)       | @(^>tail,tail)       | &(^-1,0)   | ^(-2,0)    |              |
+------*-------+-------*--------+-------*--------+-------*--------+-------*--------+--------*--------+-------*--------+-------*--------+----------------------+------------+-----^------+--------------+
| move         | move           | move           | move           | move           | move            | move           | move           | move                 | jmpot      | sub        | tail: data   |
| (^>50,16>)   * (^>87,26>)     * (^>24,36>)     * (^>61,46>)     * (^>98,56>)     * (^>35,66>)      * (^>72,76>)     * (^>9,86>)      | (27,0)               | ^(-1,0)    < (0,STRIDE) |              |
| &(^>0,0)     | &(^>0,0)       | &(^>0,0)       | &(^>0,0)       | &(^>0,0)       | &(^>0,0)        | &(^>0,0)       | &(^>0,0)       | @(^>tail,tail)       | &(^-1,0)   | ^(-2,0)    |              |
+------*-------+-------*--------+-------*--------+-------*--------+-------*--------+--------*--------+-------*--------+-------*--------+----------------------+------------+-----^------+--------------+
| prot         | move           | move           | move           | move           | move            | move           | move           | move                 | jmpot      | sub        | head: data   |
| ^(^post)     * (0,0)          * (0,0)          * (0,0)          * (^>post,post)  * (0,0)           * (0,0)          * (0,0)          | (38,0)               | ^(-1,0)    < (0,STRIDE) | (1,-1)       |
|              | @(^>east,east) | @(^>east,east) | @(^>east,east) | @(^>east,east) | @(^>east,east)  | @(^>east,east) | @(^>east,east) | @(^>tail,tail)       | &(^-1,0)   | ^(-2,0)    |              |
+------*-------+-------*--------+-------*--------+-------*--------+-------*--------+--------*--------+-------*--------+-------*--------+----------------------+------------+-----^------+--------------+
| prot         | move           | move           | mod            | block: split   | move            | move           | move           | move                 | jmpot      | sub        | radar: split |
| ^(^post)     * (0,0)          * (0,0)          * (8,1)          * ^(0,0)         * (0,0)           * (0,0)          * (0,0)          | (49,0)               | ^(-1,0)    < (0,STRIDE) < ^(0,0)       |
|              | @(^>east,east) | @(^>east,east) | ^(post)        |                | @(^>east,east)  | @(^>east,east) | @(^>east,east) | @(^>tail,tail)       | &(^-1,0)   | ^(-2,0)    |              |
+------*-------+-------*--------+-------*--------+-------*--------+-------*--------+--------*--------+-------*--------+-------*--------+----------------------+------------+-----v------+--------------+
| prot         | rand           | move           | move           | move           | move            | move           | move           | move                 | jmpot      | sub        |              |
| ^(^post)     * (FIELD-11,0)   * (0,0)          * (0,0)          * (0,0)          * (0,0)           * (0,0)          * (0,0)          | (60,0)               | ^(-1,0)    < (0,STRIDE) |              |
|              | ^(down)        | @(^down,>down) | @(^down,>down) | @(^down,>down) | @(^down,>down)  | @(^down,>down) | @(^down,>down) | @(^>tail,tail)       | &(^-1,0)   | ^(-2,0)    |              |
+------*-------+-------*--------+-------*--------+-------*--------+-------*--------+--------*--------+-------*--------+-------*--------+----------------------+------------+-----v------+--------------+
| prot         | rand           | move           | move           | move           | move            | move           | move           | move                 | jmpot      | sub        |              |
| ^(^post)     * (0,FIELD-11)   * (0,0)          * (0,0)          * (0,0)          * (0,0)           * (0,0)          * (0,0)          | (71,0)               | ^(-1,0)    < (0,STRIDE) |              |
|              | ^(east)        | @(^down,>down) | @(^down,>down) | @(^down,>down) | @(^down,>down)  | @(^down,>down) | @(^down,>down) | @(^>tail,tail)       | &(^-1,0)   | ^(-2,0)    |              |
+--------------+----------------+----------------+----------------+----------------+-----------------+----------------+----------------+----------------------+------------+-----v------+--------------+
| spot: jmpbz  | move           | jmpof          | west: jmpot    | add            | north: jmpot    | sub            | volley: move   | move                 | jmpot      | sub        |              |
| ^(spot)      > @(^head>,head) > ^(spot)        > ^(west)        > (1,0)          > ^(north)        > (10,1)         > ^(edge)        | (82,0)               | ^(-1,0)    < (0,STRIDE) |              |
| @(^head)     | ^(edge)        | @(^edge)       | @(^<edge,edge) | ^(edge)        | @(^edge,<edge)  | ^(edge)        | ^(rank)        | @(^>tail,tail)       | &(^-1,0)   | ^(-2,0)    |              |
+--------------+----------------+----------------+----------------+----------------+-----------------+----------------+-------v--------+----------------------+------------+-----v------+--------------+
|              | jmpyn          | add            | jmpxn          | split          | split           | burst: split   | move           | move                 | jmpot      | sub        |              |
|              | ^(volley)      < (BURSTS,0)     < ^(burst)       < ^(aim)         < ^(aim)          < ^(aim)         < ^(edge)        | (93,0)               | ^(-1,0)    < (0,STRIDE) |              |
|              | (^left,left<)  | ^(left)        | (^left<,left)  |                |                 |                | ^(file)        | @(^>tail,tail)       | &(^-1,0)   | ^(-2,0)    |              |
+--------------+----------------+----------------+----------------+----------------+-----------------+----------------+----------------+----------------------+------------+------------+--------------+
|              | edge: data     | aim: move      | move           |                |                 |                |                | left: data           | post: data |            |              |
|              |                | (^rank,rank>)  > (^file>,file)  |                |                 |                |                | (BURSTS-1,VOLLEYS-1) |            |            |              |
|              |                | ^(east)        | ^(down)        |                |                 |                |                |                      |            |            |              |
+--------------+----------------+----------------+----------------+----------------+-----------------+----------------+----------------+----------------------+------------+------------+--------------+
| begin: split | split          | nop            | nop            | split          | wait: jmpxn     | move           | clock: data    | rank: data           | file: data |            | down: data   |
| ^(radar)     > ^(spot)        >                >                > ^(block)       > ^(wait)         > (0,0)          | (SCAN-1,0)     |                      |            |            |              |
|              |                |                |                |                | (^<clock,clock) | ^(radar)       |                |                      |            |            |              |
+--------------+----------------+----------------+----------------+----------------+-----------------+----------------+----------------+----------------------+------------+------------+--------------+
|              |                |                |                |                |                 |                |                |                      |            | east: data |              |
+--------------+----------------+----------------+----------------+----------------+-----------------+----------------+----------------+----------------------+------------+------------+--------------+
