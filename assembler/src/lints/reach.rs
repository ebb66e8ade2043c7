//! The warning for a write that can never be in reach.

use corelife_vm::{Effect, Inner, Mnemonic, Outer, Point, Settings};

use super::control_flow::{ControlFlow, direct, place, pointer};
use super::{Written, with_use};
use crate::diagnostic::{Diagnostics, warning};

pub(super) fn check(control: &ControlFlow, written: &Written, settings: &Settings, report: &mut Diagnostics) {
    let Some(reach) = settings.limited_reach() else { return };
    for (&point, placed) in written {
        let at = place(point);
        let cell = control.program.cell(point);
        let Some(code) = &placed.instruction else { continue };
        for (index, (operand, written)) in cell.operands().iter().zip(&code.written.operands).enumerate() {
            let is_last = index + 1 == cell.operands().len();
            let target = direct(at, operand).filter(|_| is_last && changes_its_last_operand(cell.mnemonic()));
            let Some([x, y]) = target.or(pointer(at, operand).filter(|_| operand.has_step())) else { continue };
            // The first operand's numbers can be rewritten, and a copy of the cell may stand nearer to the origin.
            let is_from_origin =
                operand.inner == Inner::Origin || operand.inner == Inner::Direct && operand.outer == Outer::Origin;
            let may_come_near = index == 0 && control.may_change(at) || is_from_origin && !control.copied.is_empty();
            let way = settings.size.fold(x.wrapping_sub(at[0]), y.wrapping_sub(at[1]));
            if !may_come_near && settings.size.apart(Point::new(0, 0), way, reach + 1) {
                let what = if target.is_some() { "this square" } else { "the pointer of this step" };
                let lint =
                    warning("out-of-reach", format!("{what} is never in reach"), &written.span, "nothing changes here");
                let help = format!("a thread can change only squares that are at most {reach} from it, in X and in Y");
                report.push(with_use(lint, placed).with_help(help));
            }
        }
    }
}

fn changes_its_last_operand(mnemonic: Mnemonic) -> bool {
    matches!(mnemonic, Mnemonic::Prot | Mnemonic::Sow | Mnemonic::Reap)
        || matches!(mnemonic.effect(), Effect::Copies | Effect::Calculates | Effect::AddsFlow(_) | Effect::RemovesFlow)
}
