//! The files that `--png` and `--gif` name, and the flags for how they look.

use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::builder::{PathBufValueParser, TypedValueParser};
use corelife_studio::picture::{Crop, Look};

use crate::numbers::{dimensions, whole_number};
use crate::{files, terminal};

#[derive(clap::Args)]
pub(crate) struct LookArgs {
    /// Draw only W by H squares, with X,Y at the top left
    #[arg(long, value_name = "X,Y,WxH", value_parser = crop, allow_hyphen_values = true)]
    crop: Option<Crop>,

    /// Draw each square this many pixels wide [default: what fits a screen]
    #[arg(long, value_name = "PIXELS", value_parser = whole_number::<u16>(1..=4096), allow_negative_numbers = true)]
    scale: Option<u16>,

    /// Draw on a white background, for print
    #[arg(long)]
    light: bool,

    /// Draw the squares alone, with no margin, panel or caption
    #[arg(long)]
    field_only: bool,
}

impl LookArgs {
    pub fn look(&self, has_picture: bool) -> Result<Look> {
        let Self { crop, scale, light, field_only } = *self;
        let flags =
            [("crop", crop.is_some()), ("scale", scale.is_some()), ("light", light), ("field-only", field_only)];
        if let Some((flag, _)) = flags.into_iter().find(|&(_, is_given)| is_given && !has_picture) {
            bail!("--{flag} is for a picture; give --png or --gif too");
        }
        Ok(Look { crop, scale: scale.and_then(NonZeroU16::new), light, field_only })
    }
}

/// `X,Y,WxH`, or `X,Y,W,H`. One number for the size gives a square.
fn crop(text: &str) -> Result<Crop, &'static str> {
    let parse = || {
        let (left, rest) = text.split_once(',')?;
        let (top, size) = rest.split_once(',')?;
        let (width, height) = dimensions(&size.replace(',', "x"), 1..=u64::MAX).ok()?;
        Some(Crop { left: left.trim().parse().ok()?, top: top.trim().parse().ok()?, width, height })
    };
    parse().ok_or("write the top left and the size, as in 10,20,40x30")
}

/// Refuses what is surely a slip: `battle --png a.cl b.cl` would draw over a warrior.
pub(crate) fn picture_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if files::is_dash(&path) {
            Err("a picture needs a file, since results go to standard output")
        } else if files::has_ending(&path, "cl") {
            Err("that is a warrior's file; give a name for the picture")
        } else {
            Ok(path)
        }
    })
}

/// Writes the picture that `draw` makes, and shows that it is being drawn.
pub(crate) fn draw_into(mut output: files::Output, draw: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
    let doing = format!("Drawing {}", files::shown(output.path()));
    output.write_with(|out| Ok(out.write_all(&terminal::while_waiting(doing, draw)?)?))
}
