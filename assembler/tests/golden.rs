//! Each `golden/CODE.cl` provokes the diagnostic of that code, and `golden/CODE.snap` is all that is said about it.

use std::{fs, path::Path};

use corelife_assembler::{Severity, assemble};

fn check(code: &str) {
    let file = format!("{code}.cl");
    let text = fs::read_to_string(Path::new("tests/golden").join(&file)).unwrap();
    let assembly = assemble(&text, code);
    let first =
        assembly.diagnostics.iter().find(|diagnostic| diagnostic.code == code).expect("the diagnostic is given");
    assert_eq!(assembly.warrior.is_some(), first.severity == Severity::Warning);
    let output: String = assembly.diagnostics.iter().map(|diagnostic| diagnostic.render(&file, &text, false)).collect();
    insta::with_settings!({ snapshot_path => "golden", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(code, output);
    });
}

macro_rules! goldens {
    ($($name:ident)+) => {
        $(#[test]
        fn $name() {
            check(&stringify!($name).replace('_', "-"));
        })+

        #[test]
        fn every_source_has_a_test() {
            let files = fs::read_dir("tests/golden").unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
            for name in files.filter_map(|file| Some(file.strip_suffix(".cl")?.replace('-', "_"))) {
                assert!([$(stringify!($name)),+].contains(&name.as_str()), "{name} is not listed");
            }
        }
    };
}

goldens! {
    argument_count arrow_in_box bad_border bad_flow bad_range bad_start dead_start division_by_zero duplicate_directive duplicate_name
    expression_too_complex fixed_condition flow_into_blank inward_arrow jump_into_blank later_constant misaligned_border
    mode_on_value negative_count no_code no_loop no_pointer not_constant operand_count outside_drawing outside_plot
    overflow repeat_in_boxes repeat_too_deep syntax tab_in_drawing text_beside_drawing too_many_cells two_steps
    unclosed_drawing unclosed_repeat undefined_name unexpected_character unknown_directive unknown_mnemonic
    unmatched_end unreachable_code unused_label value_for_square
    expansion_too_large failed_assertion lone_star not_unicode cell_limit unknown_preset out_of_reach recursive_cell redcode_comment
}
