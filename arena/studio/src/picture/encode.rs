//! Canvases as PNG and GIF.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::canvas::Canvas;
use super::error::Result;
use crate::view::palette::Rgb;

pub(super) fn png(canvas: &Canvas) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let [width, height] = canvas.size();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.pixels().iter().flat_map(|pixel| pixel.0).collect::<Vec<_>>())?;
    writer.finish()?;
    Ok(bytes)
}

/// The index of a pixel that stays as it was. A frame's colours follow it.
const UNCHANGED: u8 = 0;

/// A looping GIF, written a frame at a time. Each frame holds only the pixels that changed.
pub(super) struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    size: [u16; 2],
    previous: Canvas,
}

impl Gif {
    /// Starts with a frame shown for so many hundredths of a second. Later frames must have its size.
    pub fn start(first: Canvas, hundredths: u16) -> Result<Self> {
        let size = [first.size()[0].try_into()?, first.size()[1].try_into()?];
        let mut encoder = gif::Encoder::new(Vec::new(), size[0], size[1], &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        encoder.write_frame(&frame(size, first.pixels().iter().copied().enumerate().collect(), hundredths))?;
        Ok(Self { encoder, size, previous: first })
    }

    pub fn add(&mut self, canvas: Canvas, hundredths: u16) -> Result<()> {
        assert_eq!(canvas.size(), self.previous.size());
        let before = self.previous.pixels();
        let changes = canvas.pixels().iter().copied().enumerate().filter(|&(at, colour)| colour != before[at]);
        self.encoder.write_frame(&frame(self.size, changes.collect(), hundredths))?;
        self.previous = canvas;
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.encoder.into_inner()?)
    }
}

/// The commonest colours are kept exactly, so flat areas never shimmer; soft edges take the nearest of those.
fn frame([width, height]: [u16; 2], changes: Vec<(usize, Rgb)>, delay: u16) -> gif::Frame<'static> {
    let runs = || changes.chunk_by(|a, b| a.1 == b.1);
    let mut counts = HashMap::<Rgb, usize>::new();
    runs().for_each(|run| *counts.entry(run[0].1).or_default() += run.len());
    let mut colours: Vec<Rgb> = counts.keys().copied().collect();
    colours.sort_by_cached_key(|colour| (Reverse(counts[colour]), colour.0));
    let kept = &colours[..colours.len().min(u8::MAX.into())];
    let nearest = |colour| (1..=u8::MAX).zip(kept).min_by_key(|&(_, &kept)| distance(colour, kept));
    let indices: HashMap<Rgb, u8> = colours.iter().filter_map(|&colour| Some((colour, nearest(colour)?.0))).collect();
    let mut buffer = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    for run in runs() {
        let index = indices[&run[0].1];
        run.iter().for_each(|&(at, _)| buffer[at] = index);
    }
    gif::Frame {
        width,
        height,
        delay,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some([0; 3].into_iter().chain(kept.iter().flat_map(|colour| colour.0)).collect()),
        buffer: buffer.into(),
        ..Default::default()
    }
}

fn distance(Rgb(a): Rgb, Rgb(b): Rgb) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}
