//! `battle --png` and `--gif`, decoded again.

use std::fs::File;

use crate::harness::{Folder, IMP};

type Rgb = [u8; 3];

const LONE_IMP: &str = "battle imp.cl --size 30x30 --at 4,6 --no-life --seed 1";

/// The width and the pixels.
pub fn png(folder: &Folder, name: &str) -> (usize, Vec<Rgb>) {
    let mut reader = png::Decoder::new(File::open(folder.path(name)).unwrap()).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size()];
    let width = reader.next_frame(&mut bytes).unwrap().width;
    (width as usize, bytes.as_chunks().0.to_vec())
}

/// Each frame's delay, and the pixels once all have been shown.
pub fn gif(folder: &Folder, name: &str) -> (Vec<u16>, Vec<Rgb>) {
    let mut decoder = gif::Decoder::new(File::open(folder.path(name)).unwrap()).unwrap();
    let mut pixels = vec![[0; 3]; usize::from(decoder.width()) * usize::from(decoder.height())];
    let mut delays = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let colours: &[Rgb] = frame.palette.as_ref().unwrap().as_chunks().0;
        for (pixel, &index) in pixels.iter_mut().zip(frame.buffer.iter()) {
            if Some(index) != frame.transparent {
                *pixel = colours[usize::from(index)];
            }
        }
        delays.push(frame.delay);
    }
    (delays, pixels)
}

#[test]
fn a_png_shows_the_end_of_the_battle_and_changes_no_output() {
    let folder = Folder::with(&[("imp.cl", IMP)]);
    let printed = folder.run(&format!("{LONE_IMP} --ticks 5 --png end.png")).ok();
    assert_eq!(printed, folder.run(&format!("{LONE_IMP} --ticks 5")).ok());
    let (width, pixels) = png(&folder, "end.png");
    let square = |x: usize, y: usize| pixels[(16 + y * 24 + 12) * width + 16 + x * 24 + 12];
    let ground = [16, 20, 30];
    let code = [35, 112, 174];
    let thread = [255; 3];
    assert_eq!([3, 4, 8, 9, 16].map(|x| square(x, 6)), [ground, code, code, thread, ground]);
}

#[test]
fn a_warriors_name_is_drawn_beside_the_field() {
    let folder = Folder::with(&[("a.cl", IMP), ("b.cl", IMP)]);
    let [(width, a), (_, b)] = ["a", "b"].map(|name| {
        folder.run(&format!("battle {name}.cl --seed 1 --ticks 1 --png out.png")).ok();
        png(&folder, "out.png")
    });
    let leftmost_difference = (0..a.len()).filter(|&at| a[at] != b[at]).map(|at| at % width).min();
    assert!(leftmost_difference > Some(700), "{leftmost_difference:?}");
}

#[test]
fn a_gif_of_a_short_battle_has_every_tick_and_ends_as_the_png_does() {
    let folder = Folder::with(&[("imp.cl", IMP)]);
    folder.run(&format!("{LONE_IMP} --ticks 3 --png end.png --gif all.gif")).ok();
    let (delays, last) = gif(&folder, "all.gif");
    let (_, end) = png(&folder, "end.png");
    assert_eq!((delays, last.len()), (vec![8, 8, 8, 300], end.len()));
    let error = last.as_flattened().iter().zip(end.as_flattened()).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(error < Some(40), "{error:?}");
}

#[test]
fn a_gif_of_some_ticks_has_a_frame_for_each_and_ends_on_the_last() {
    let folder = Folder::with(&[("imp.cl", IMP)]);
    let printed = folder.run(&format!("{LONE_IMP} --ticks 900 --gif part.gif --gif-ticks 602..605")).ok();
    assert_eq!(printed, folder.run(&format!("{LONE_IMP} --ticks 900 --png end.png")).ok());
    let (delays, last) = gif(&folder, "part.gif");
    let (width, _) = png(&folder, "end.png");
    let has_thread = |x: &usize| last[(16 + 6 * 24 + 12) * width + 16 + x * 24 + 12].iter().all(|&part| part > 230);
    assert_eq!((delays, Vec::from_iter((0..30).filter(has_thread))), (vec![8, 8, 8, 300], vec![(4 + 605) % 30]));
    for (ticks, frames) in [("..2", 3), ("8..", 3), ("8..99", 3), ("5", 1)] {
        folder.run(&format!("{LONE_IMP} --ticks 10 --gif part.gif --gif-ticks {ticks}")).ok();
        assert_eq!(gif(&folder, "part.gif").0.len(), frames, "{ticks}");
    }
    folder
        .run(&format!("{LONE_IMP} --ticks 10 --gif late.gif --gif-ticks 11.."))
        .fails(1, "ends at tick 10, before tick 11");
    assert!(!folder.path("late.gif").exists());
    folder.run("battle imp --gif-ticks 1..2").fails(2, "--gif <FILE>");
}

#[test]
fn a_long_battle_has_a_bounded_number_of_frames() {
    let folder = Folder::with(&[]);
    folder.run("battle imp --size 16x361 --no-life --ticks 100001 --gif all.gif").ok();
    assert_eq!(gif(&folder, "all.gif").0.len(), 126);
}

#[test]
fn a_match_is_drawn_by_its_first_round() {
    let folder = Folder::with(&[]);
    for rounds in [1, 3] {
        folder.run(&format!("battle imp dwarf --seed 4 --ticks 50 --rounds {rounds} --png {rounds}.png")).ok();
    }
    assert!(png(&folder, "1.png") == png(&folder, "3.png"));
}

#[test]
fn a_wrong_path_is_refused_and_no_warrior_is_drawn_over() {
    let folder = Folder::with(&[("imp.cl", IMP)]);
    folder.run("battle --png imp.cl dwarf").fails(2, "a warrior's file");
    assert_eq!(folder.read("imp.cl"), IMP);
    folder.run("battle imp --gif -").fails(2, "needs a file");
    folder.run("battle imp --gif none/a.gif").fails(1, "cannot write none/a.gif");
    folder.run("battle imp --gif a --png a").fails(1, "both name a");
}

#[test]
fn an_ending_of_another_format_is_refused() {
    let folder = Folder::with(&[]);
    for command in ["battle imp --ticks 1 --size 16", "segregate --size 4", "life glider"] {
        folder.run(&format!("{command} --png x.jpg")).fails(1, "give a name that ends in .png");
        folder.run(&format!("{command} --png plain --gif right.GIF")).ok();
    }
}

#[test]
fn a_crop_of_a_battle_crosses_the_edges_at_the_scale_that_is_asked_for() {
    let folder = Folder::with(&[("imp.cl", IMP)]);
    let draw = |look: &str| {
        folder.run(&format!("{LONE_IMP} --ticks 5 --png out.png --gif out.gif --field-only {look}")).ok();
        let (width, pixels) = png(&folder, "out.png");
        assert_eq!(gif(&folder, "out.gif").1, pixels, "{look}");
        (width, pixels)
    };
    let (width, whole) = draw("--scale 1");
    assert_eq!((width, whole.len(), whole[6 * 30 + 9]), (30, 900, [255; 3]));
    let expected = (0..12).flat_map(|y| (0..28).map(move |x| (3 + y / 2) * 30 + (27 + x / 2) % 30));
    let expected = (28, Vec::from_iter(expected.map(|square| whole[square])));
    for crop in ["-3,3,14x6", "27,3,14,6"] {
        assert_eq!(draw(&format!("--scale 2 --crop {crop}")), expected);
    }
    let (_, light) = draw("--scale 1 --light");
    assert_eq!([light[0], light[6 * 30 + 9]], [[255; 3], [0; 3]]);
}

#[test]
fn life_and_towns_take_the_same_flags() {
    let folder = Folder::with(&[("ell.rle", "x = 2, y = 2\n2o$o!"), ("town.txt", "0 0 .\n0 . 1\n. 1 1\n")]);
    let drawn = |command: &str| {
        folder.run(&format!("{command} --png out.png --gif out.gif --field-only --scale 1 --light")).ok();
        let (width, pixels) = png(&folder, "out.png");
        assert_eq!(gif(&folder, "out.gif").1, pixels, "{command}");
        let row = |row: &[Rgb]| String::from_iter(row.iter().map(|&pixel| if pixel == [255; 3] { '.' } else { 'o' }));
        pixels.chunks(width).map(row).collect::<Vec<_>>().join("/")
    };
    assert_eq!(drawn("life ell.rle"), "....../....../..oo../..o.../....../......");
    assert_eq!(drawn("life ell.rle --crop -1,0,4x2"), ".oo./.o..");
    assert_eq!(drawn("segregate town.txt --threshold 0 --crop 1,0,2x3"), "o./.o/oo");
}

#[test]
fn a_look_that_cannot_be_drawn_is_refused_and_nothing_is_written() {
    let folder = Folder::with(&[]);
    for (command, code, message) in [
        ("battle imp --crop 0,0,101x5", 1, "within the 100 × 100 squares from (0,0)"),
        ("segregate --crop 31,0,10", 1, "within the 40 × 40 squares from (0,0)"),
        ("life glider --size 20 --crop 0,0,11", 1, "within the 20 × 20 squares from (-10,-10)"),
        ("life glider --crop 9223372036854775807,0,9", 1, "the crop must lie within"),
        ("battle imp --scale 41", 1, "4100 × 4100 pixels, and the limit is 4096 a side"),
        ("life glider --crop 0,0,1e9x1 --scale 1", 1, "1000000000 × 1 pixels"),
        ("battle imp --crop 1,2", 2, "as in 10,20,40x30"),
        ("battle imp --crop 1,2,0x3", 2, "as in 10,20,40x30"),
        ("segregate --scale 0", 2, "from 1 to 4096"),
    ] {
        folder.run(&format!("{command} --png out.png")).fails(code, message);
        assert!(!folder.path("out.png").exists(), "{command}");
    }
    for command in ["battle imp", "life glider -o out.rle", "segregate"] {
        folder.run(&format!("{command} --light")).fails(1, "--light is for a picture");
    }
}
