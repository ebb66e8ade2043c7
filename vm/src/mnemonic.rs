//! The instruction set: each mnemonic's name, operands and meaning, in one table.

use std::fmt;

use crate::Direction;

/// What an instruction needs of one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A plain pair that the cell only holds. It takes no mode but `#`.
    Held,
    /// A value, or a square that stands for its value.
    Value,
    /// A square.
    Square,
}

/// What an instruction does to code and threads, for the tools that reason about a program without running it.
/// It is exhaustive, so that the compiler leads a new kind of instruction to each of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It changes no cell, and sends no thread anywhere.
    Nothing,
    /// It writes its first operand's cell, or a value, over the square of its last.
    Copies,
    /// It writes the value of its last operand's square.
    Calculates,
    /// It adds to the flow of its square.
    AddsFlow(Direction),
    /// It takes from the flow of its square.
    RemovesFlow,
    /// It goes to its first operand's square.
    Jumps,
    /// It goes there, or else follows the flow.
    JumpsIf,
    /// It does both.
    Splits,
}

macro_rules! mnemonics {
    ($($variant:ident $name:literal [$($role:ident),+] $effect:expr, $summary:literal;)+) => {
        /// What a cell does when a thread runs it.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        #[repr(u8)]
        pub enum Mnemonic {
            #[default]
            $(#[doc = concat!("`", $name, "`: ", $summary, ".")] $variant,)+
        }

        impl Mnemonic {
            /// Every mnemonic. New ones join at the end, so a place here, which is also `as u8`, is safe to store.
            pub const ALL: &'static [Mnemonic] = &[$(Self::$variant),+];

            /// The name as it is written in source, in lower case.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }

            /// One role for each operand that the instruction takes.
            pub const fn roles(self) -> &'static [Role] {
                match self { $(Self::$variant => &[$(Role::$role),+]),+ }
            }

            #[doc(hidden)]
            pub const fn effect(self) -> Effect {
                use {Direction::*, Effect::*};
                match self { $(Self::$variant => $effect),+ }
            }

            /// What the instruction does, in a few words. `V` is a value, `S` a square and `B` what is tested.
            pub const fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary),+ }
            }
        }
    };
}

mnemonics! {
    Data "data" [Held] Nothing, "holds a value, and ends a thread that runs it";
    Nop "nop" [Held] Nothing, "does nothing, and holds a value";
    Move "move" [Value, Square] Copies, "copies V's cell to S, or writes a value there as data";
    Add "add" [Value, Square] Calculates, "adds V to S";
    Sub "sub" [Value, Square] Calculates, "subtracts V from S";
    Mult "mult" [Value, Square] Calculates, "multiplies S by V";
    Div "div" [Value, Square] Calculates, "divides S by V, rounding down";
    Mod "mod" [Value, Square] Calculates, "sets S to S mod V";
    And "and" [Value, Square] Calculates, "sets S to the bitwise and of S and V";
    Or "or" [Value, Square] Calculates, "sets S to the bitwise or of S and V";
    Not "not" [Square] Calculates, "sets S to -1-S";
    Rand "rand" [Value, Square] Calculates, "sets S to a random pair below V";
    Jmp "jmp" [Square] Jumps, "jumps to S";
    Split "split" [Square] Splits, "follows the flow, and also starts a thread at S";
    Prot "prot" [Square] Nothing, "turns S's shield on";
    SetN "setn" [Square] AddsFlow(North), "adds north to S's flow";
    SetE "sete" [Square] AddsFlow(East), "adds east to S's flow";
    SetS "sets" [Square] AddsFlow(South), "adds south to S's flow";
    SetW "setw" [Square] AddsFlow(West), "adds west to S's flow";
    RstN "rstn" [Square] RemovesFlow, "removes north from S's flow";
    RstE "rste" [Square] RemovesFlow, "removes east from S's flow";
    RstS "rsts" [Square] RemovesFlow, "removes south from S's flow";
    RstW "rstw" [Square] RemovesFlow, "removes west from S's flow";
    Sow "sow" [Square] Nothing, "makes S alive in this warrior's colour, if the seed takes";
    Reap "reap" [Square] Nothing, "makes S dead";
    JmpXz "jmpxz" [Square, Value] JumpsIf, "jumps to S if B's X is zero";
    JmpXn "jmpxn" [Square, Value] JumpsIf, "jumps to S if B's X is not zero";
    JmpYz "jmpyz" [Square, Value] JumpsIf, "jumps to S if B's Y is zero";
    JmpYn "jmpyn" [Square, Value] JumpsIf, "jumps to S if B's Y is not zero";
    JmpBz "jmpbz" [Square, Value] JumpsIf, "jumps to S if both numbers of B are zero";
    JmpBn "jmpbn" [Square, Value] JumpsIf, "jumps to S if neither number of B is zero";
    JmpRz "jmprz" [Square, Value] JumpsIf, "jumps to S if both numbers of a random pair below B are zero";
    JmpRn "jmprn" [Square, Value] JumpsIf, "jumps to S if neither number of a random pair below B is zero";
    JmpNs "jmpns" [Square, Square] JumpsIf, "jumps to S if B's flow has north";
    JmpEs "jmpes" [Square, Square] JumpsIf, "jumps to S if B's flow has east";
    JmpSs "jmpss" [Square, Square] JumpsIf, "jumps to S if B's flow has south";
    JmpWs "jmpws" [Square, Square] JumpsIf, "jumps to S if B's flow has west";
    JmpNr "jmpnr" [Square, Square] JumpsIf, "jumps to S if B's flow lacks north";
    JmpEr "jmper" [Square, Square] JumpsIf, "jumps to S if B's flow lacks east";
    JmpSr "jmpsr" [Square, Square] JumpsIf, "jumps to S if B's flow lacks south";
    JmpWr "jmpwr" [Square, Square] JumpsIf, "jumps to S if B's flow lacks west";
    JmpMt "jmpmt" [Square, Square] JumpsIf, "jumps to S if B is mine";
    JmpMf "jmpmf" [Square, Square] JumpsIf, "jumps to S if B is not mine";
    JmpOt "jmpot" [Square, Square] JumpsIf, "jumps to S if B is another warrior's";
    JmpOf "jmpof" [Square, Square] JumpsIf, "jumps to S if B is not another warrior's";
    JmpCt "jmpct" [Square, Square] JumpsIf, "jumps to S if B holds code";
    JmpCf "jmpcf" [Square, Square] JumpsIf, "jumps to S if B holds no code";
    JmpLt "jmplt" [Square, Square] JumpsIf, "jumps to S if B is alive";
    JmpLf "jmplf" [Square, Square] JumpsIf, "jumps to S if B is not alive";
}

impl Mnemonic {
    /// The mnemonic with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|mnemonic| mnemonic.name().eq_ignore_ascii_case(name))
    }

    /// Whether this is `jmp` or one of its conditional forms.
    pub fn is_jump(self) -> bool {
        matches!(self.effect(), Effect::Jumps | Effect::JumpsIf)
    }

    /// The name and its operands, by the letters that the [summary](Self::summary) uses: `move V S`.
    pub fn signature(self) -> String {
        let letter = |(place, role)| match role {
            _ if place == 1 && self.is_jump() => " B",
            Role::Held => " (X,Y)",
            Role::Value => " V",
            Role::Square => " S",
        };
        [self.name()].into_iter().chain(self.roles().iter().copied().enumerate().map(letter)).collect()
    }
}

impl fmt::Display for Mnemonic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[test]
fn released_mnemonics_keep_their_numbers() {
    let released = "data nop move add sub mult div mod and or not rand jmp split prot setn sete sets setw rstn rste rsts \
        rstw sow reap jmpxz jmpxn jmpyz jmpyn jmpbz jmpbn jmprz jmprn jmpns jmpes jmpss jmpws jmpnr jmper jmpsr jmpwr \
        jmpmt jmpmf jmpot jmpof jmpct jmpcf jmplt jmplf";
    for (number, name) in released.split(' ').enumerate() {
        assert_eq!(Mnemonic::from_name(name).map(|mnemonic| mnemonic as usize), Some(number), "{name}");
    }
}
