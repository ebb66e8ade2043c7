//! Patterns as they come from forums, scripts and other programs.

use corelife_life::format::{self, ReadOptions, Reading, Warning, parse_rule};
use corelife_life::{Options, Universe};

use crate::{assert_refused, listed, read, sample};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const HIGHLIFE_GLIDER: &str = "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!";

#[track_caller]
fn nth(text: &str, index: usize) -> Reading {
    let mut options = ReadOptions::default();
    options.index = index;
    format::read_with(text.as_bytes(), &options).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

#[track_caller]
fn assert_glider(text: &str, rule: &str) {
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        let pattern = nth(&text, 0).pattern;
        assert_eq!((listed(&pattern), &*pattern.rule_text()), (GLIDER.into(), rule), "{text}");
    }
}

#[test]
fn every_sample_runs_to_its_population() {
    let table = String::from_utf8(sample("pasted/expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [name, generations, population] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let reading = nth(&String::from_utf8(sample(&format!("pasted/{name}"))).unwrap(), 0);
        let mut universe = Universe::new(&reading.pattern, &Options::default()).unwrap();
        universe.advance(generations.parse().unwrap()).unwrap();
        if name == "script-adds-cells.rle" {
            assert_eq!((universe.population(), reading.warnings), (4, vec![Warning::ScriptAddsCells]));
        } else {
            assert_eq!(universe.population().to_string(), population, "{name}");
        }
    }
}

#[test]
fn an_rle_is_found_in_whatever_holds_it() {
    for wrapper in [
        "```\n@\n```",
        "```rle\n@\n```\nWhat do you think?",
        "```@```",
        "Look! It moves:\n\n@\n\nNice, isn't it!",
        "Try @ in Golly.",
        "[code]@[/code]",
        "[quote=me]hi[/quote]\n[CODE]\n#N Glider\n@\n#C [[ ZOOM 4 ]]\n[/CODE]",
        "Code: Select all\n\n@",
        "<pre><code>@</code></pre>",
        "import golly as g\n# x = 1, y = 2 is the corner\ntext = \"\"\"@\"\"\"\ng.putcells(g.parse(text), x=0, y=0)",
        "x = 5\nlocal p = [[\n@\n]]",
        "const p = `@`;",
    ] {
        assert_glider(&wrapper.replace('@', HIGHLIFE_GLIDER), "B36/S23");
    }
    for text in [
        "x = 3, y = 3, rule = B36/S23 bo$2bo$3o!",
        "x=3,y=3,rule=B36/S23 bo$2b o$3o! It glides.",
        "x = 3, y = 3, rule = High Life bo$2bo$3o!",
        "x = 3, y = 3, rule = HighLifebo$2bo$3o!",
        "#N Glider #C It glides. x = 3, y = 3, rule = B36/S23 bo$2bo$3o!",
        "{\"rle\": \"x = 3, y = 3, rule = B36/S23\\nbo$2bo$3o!\"}",
        "x = 3, y = 3, rule = B36/S23\\nbo\\$2bo\\$3o!",
        "p = ('x = 3, y = 3, rule = B36/S23\\n' +\n  'bo$2b'\n  'o$3o!')",
        "> x = 3, y = 3, rule = B36/S23\n> bo$2bo$\n> 3o!\n\nThanks!",
        "x = 3, y = 3, rule = B36/S23<br>bo$2bo$3o!",
        "```\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o\n```",
    ] {
        assert_glider(text, "B36/S23");
    }
    for text in [
        "x = 3, y = 3 bo$2bo$3o!",
        "A glider is bo$2bo$3o! in RLE.",
        "g.putcells(g.parse(\"bo$2bo$3o!\"), x=0, y=0)",
        "Here:\nbo$2b\no$3o!",
        "```\n.O.\n..O\nOOO\n```",
        "My glider:\n.O.\n..O\nOOO\nIt moves.",
        "[code]#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2[/code]",
    ] {
        assert_glider(text, "B3/S23");
    }
}

#[test]
fn damage_is_not_taken_for_a_remark() {
    assert_refused("Look:\n```\nx = 3, y = 3\nbo$2?o$\n3o!\n```", Some(4), "found `?o$`");
    assert_refused("Look:\n\nx = 3, y = 3, rule = WireWorld\nbo$2bo$3o!", Some(3), "`WireWorld`");
    assert_refused("bo$2?o$\n3o$o!", Some(1), "it is not RLE");
    assert_refused("x = 3; y: 3\nbo$2bo$3o!", Some(1), "a header such as");
    assert_refused("Look:\n.O.\n..O\nO?O", Some(4), "found `?O`");
}

#[test]
fn an_rle_that_was_cut_short_is_refused() {
    for text in ["x = 3, y = 3\nbo$2bo", "x = 3, y = 3\nbo$2bo$\n", "```\nx = 3, y = 3\nbo$2bo\n```"] {
        let error = format::read(text.as_bytes()).unwrap_err();
        assert!(error.message().contains("after 2 of its 3 rows, so it is cut short"), "{error}");
    }
    assert_eq!(nth("x = 3, y = 3\nbo$2bo$2o", 0).warnings, [Warning::NoEndMark]);
    assert_eq!(nth("x = 3, y = 9\nbo$2bo$3o!", 0).warnings, []);
}

#[test]
fn lists_are_rows_or_coordinates() {
    for text in [
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "[\n  [0, 1, 0],\n  [0, 0, 1],\n  [1, 1, 1],\n]\n",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
        "array([[0., 1., 0.],\n       [0., 0., 1.],\n       [1., 1., 1.]], dtype=float32)",
        "glider = np.array([[0, 255, 0], [0, 0, 255], [255, 255, 255]])",
        "[[False, True, False], [false, false, true], [True, True, True]]",
        "int g[3][3] = {{0,1,0},{0,0,1},{1,1,1}};",
        "{\"cells\": [[0,1,0],[0,0,1],[1,1,1]]}",
        "[\".O.\", \"..O\", \"OOO\"]",
        "[['.', '#', '.'], ['.', '.', '#'], ['#', '#', '#']]",
        "{(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}",
    ] {
        assert_glider(text, "B3/S23");
    }
    assert_eq!(read("[[1,1],[1,1]]").cells.population(), 4);
    assert_refused("[[0 1 ... 0]\n [1 1 ... 0]]", Some(1), "NumPy has put `...`");
    assert_refused("[[0,1,0],\n[0,2,1]]", Some(1), "only two states");
    assert_refused("[[0,1,0],\n[0,0,1],\n[1,1", Some(3), "cut short");
}

#[test]
fn tables_are_read_as_numpy_and_spreadsheets_write_them() {
    for text in [
        "0.0 1.0 0.0\n0.0 0.0 1.0\n1.0 1.0 1.0",
        "# a\n0.00e+00,1.00e+00,0.00e+00\n0.00e+00,0.00e+00,1.00e+00\n1.00e+00,1.00e+00,1.00e+00",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        "FALSE;TRUE;FALSE\nFALSE;FALSE;TRUE\nTRUE;TRUE;TRUE",
        ",1,\n,,1\n1,1,1",
        "\tx\t\n\t\tx\nx\tx\tx",
        "0; 1; 0;\n0; 0; 1;\n1; 1; 1;",
    ] {
        assert_glider(text, "B3/S23");
    }
    assert_eq!(nth("a,b,c\n0,1,0\n0,0,1\n1,1,1", 0).warnings, [Warning::WordsLeftOut]);
    assert_refused("about 0,1,0\n0,0,1\n1,1,1", Some(1), "it has `about 0,1,0`");
}

#[test]
fn numbers_above_a_grid_are_its_size() {
    for text in [
        "3 4\n.O..\n..O.\nOOO.",
        "4x3\n\n.O\n..O\nOOO\n",
        "3\n-X-\n--X\nXXX",
        "3\n4\n0100\n0010\n1110",
        "3,3\n0,1,0\n0,0,1\n1,1,1",
        "# mine\n3 3 100\n.#.\n..#\n###",
        "10 3\n0100000000\n0010000000\n1110000000",
    ] {
        assert_glider(text, "B3/S23");
        assert_eq!(nth(text, 0).warnings, [Warning::SizeLine], "{text}");
    }
    let ten_by_ten = format!("10\n10\n0100000000\n0010000000\n1110000000\n{}", "0000000000\n".repeat(7));
    assert_glider(&ten_by_ten, "B3/S23");
    for (rows, population) in [("11\n11", 4), ("10\n11\n01", 4), ("1\n101\n11", 5), ("1 1 1\n0 0 1\n0 1 0", 5)] {
        assert_eq!(read(rows).cells.population(), population, "{rows}");
    }
}

#[test]
fn a_text_with_two_meanings_is_refused_with_both() {
    for (text, line, meanings) in [
        ("5 7\n.O.\n..O\nOOO", Some(1), "the size of the grid, or coordinates; the grid has 3 rows of up to 3"),
        ("10\n0100000000\n0010000000", Some(1), "the size of the grid, or a row of cells"),
        ("3 2\n0 1\n1 1\n1 0", Some(1), "the size of the grid, or coordinates"),
        ("1 1\n1 1", Some(2), "a row of two cells, or coordinates"),
        ("[[0,0],[0,1],[1,0],[1,1]]", Some(1), "rows of two cells, or pairs of coordinates"),
        ("[0, 1, 1, 1]", Some(1), "one row of cells, or a list of coordinates"),
        ("x = 4, y = 2, rule = B3/S234o$o2bo!", Some(1), "B3/S234 and then cells, or the rule B3/S23 and"),
        ("setrule('B36/S23')\nput('bo$2bo$3o!')", None, "the pattern's rule, or a remark"),
    ] {
        assert_refused(text, line, meanings);
    }
    assert_eq!(nth("0 0\n0 1\n1 0", 0).warnings, [Warning::BinaryCoordinates]);
}

#[test]
fn further_patterns_are_counted_and_can_be_chosen() {
    for text in [
        "x = 3, y = 1\n3o!\n#N Second\nx = 3, y = 3\nbo$2bo$3o!\n",
        "x = 3, y = 1\n3o! and x = 3, y = 3 bo$2bo$3o!",
        "3o!\nbo$2bo$3o!",
        "One:\n```\nOOO\n```\nTwo:\n```\nbo$2bo$3o!\n```",
        "!Name: One\nOOO\n\n!Name: Second\n.O\n..O\nOOO",
        "#Life 1.05\n***\n#Life 1.05\n.*\n..*\n***",
        "First\n.OOO.\nSecond\n.O\n..O\nOOO",
        "a = [[1,1,1]]\nb = [[0,1,0],[0,0,1],[1,1,1]]",
        "xp2_7\nxq4_456",
    ] {
        let first = nth(text, 0);
        assert_eq!(
            (first.pattern.cells.population(), first.warnings),
            (3, vec![Warning::SeveralPatterns(2)]),
            "{text}"
        );
        assert!(first.pattern.comments.iter().all(|comment| !comment.contains("Second")), "{text}");
        let second = nth(text, 1);
        assert_eq!((listed(&second.pattern), second.warnings), (GLIDER.into(), vec![]), "{text}");
    }
    let mut options = ReadOptions::default();
    options.index = 1;
    assert_eq!(format::read_with(b"3o!", &options).unwrap_err().to_string(), "it holds only 1 pattern");
}

#[test]
fn only_a_script_that_may_add_cells_is_noted() {
    assert_eq!(nth("p = parse('bo$2bo$3o!')\nput(p + p(9, 0))", 0).warnings, [Warning::ScriptNotRun]);
    assert_eq!(nth("A glider (mine): bo$2bo$3o!", 0).warnings, []);
    for (comments, is_noted) in [
        ("#C [[ RLE pair 2o$o! ]]\n#C [[ PASTET 4\n#C PASTE pair 9 0 ]]", true),
        ("[[ paste glider 5 5 ]]", true),
        ("#C [[ ZOOM 4 LABEL 0 0 4 \"copy and paste it\" ]] Paste it anywhere.", false),
    ] {
        for text in [format!("x = 3, y = 1\n3o!\n{comments}"), format!("See:\nx = 3, y = 1\n3o!\n{comments}")] {
            assert_eq!(nth(&text, 0).warnings, Vec::from_iter(is_noted.then_some(Warning::ScriptAddsCells)), "{text}");
        }
    }
}

#[test]
fn two_state_rules_are_read_in_every_notation() {
    for (text, rule) in [
        ("DryLife", "B37/S23"),
        ("Move", "B368/S245"),
        ("Pedestrian_Life", "B38/S23"),
        ("3-4 Life", "B34/S34"),
        ("Conway--", "B3/S2-ei3"),
        ("History", "B3/S23"),
        ("23/36/2", "B36/S23"),
        ("B2-a/S12/C2", "B2-a/S12"),
        ("34/2/2H", "B2/S34H"),
        ("g2b3s23", "B3/S23"),
        ("R1,C0,M1,S3..4,B3..3,NM", "B3/S23"),
        ("R1,C2,S2-3,B3,6", "B36/S23"),
        ("R1,C2,S,B1,NN", "B1/SV"),
        ("r1b3t3s3t4", "B3/S23"),
        ("1,3,3,3,4", "B3/S23"),
    ] {
        assert_eq!(parse_rule(text).unwrap().0.to_string(), rule, "{text}");
    }
    for (text, why) in [
        ("Life--", "neither a known name"),
        ("-HighLife", "neither a known name"),
        ("23/3/20", "more than two states"),
        ("R1,C3,M0,S2..3,B3..3,NM", "more than two states"),
        ("R2,C0,M0,S2..3,B3..3,NM", "a range other than 1"),
        ("R1,C0,S2..3", "as in R1,C0"),
    ] {
        assert!(parse_rule(text).unwrap_err().to_string().contains(why), "{text}");
    }
}

#[test]
fn mcell_dblife_and_apgcodes_are_read() {
    assert_glider("#MCell 4.20\n#GAME Life\n#RULE 23/36\n#CCOLORS 9\n#D Ages\n#L .C$2\n#L .A$A2B", "B36/S23");
    assert_glider("#MCell 4.20\n#GAME Generations\n#RULE 23/3/2\n#L .A$..A$3A", "B3/S23");
    assert_glider("! \"g\" (cells 5 length 3 width 3 generation 0)\n.O\n2.O\n3O", "B3/S23");
    assert_glider("https://catagolue.example/object/xq4_456/b36s23\n", "B36/S23");
    assert_glider("It is xq4_456.", "B3/S23");
    let board = read("#MCell 4.20\n#RULE 23/3\n#BOARD 20x10\n#WRAP 1\n#L 3A");
    assert_eq!((&*board.rule_text(), listed(&board)[0]), ("B3/S23:T20,10", (-1, 0)));
    assert_eq!(listed(&read("1k2h@!\n.O")), [(-1, -1)]);
    assert_eq!(listed(&read("xs3_1yz01zzw1")), [(0, 0), (41, 0), (2, 10)]);
    assert_refused("#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#L A", Some(3), "`345/2/4`");
    assert_refused("#MCell 4.20\n#GAME Rules table\n#RULE 1,0,0\n#L A", Some(2), "`Rules table`");
    assert_refused("! \"g\" (cells 5 length 3 width 3 generation 0)\n.O\n2.O", Some(3), "cut short");
    assert_refused("xs6_69", Some(1), "spells 4 cells");
    assert_refused("xp2_7y", Some(1), "cut short");
    assert_refused("yl144_1_16_afb5f3db", Some(1), "does not spell its cells");
}
