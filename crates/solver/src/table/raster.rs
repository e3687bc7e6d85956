//! A table as PNG.

use std::convert::Infallible;

use anstyle::RgbColor;
use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::iso_8859_1::FONT_9X18;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, RgbColor as _, Size};
use embedded_graphics::text::{Baseline, Text};
use foregone_rules::Error;

use super::Table;
use super::figure::{Figure, Label, Patch};
use super::palette::PAPER;
use crate::Result;

impl Table {
    /// The picture as a PNG file. It shows at most two axes.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let Figure { width, height, patches, marks, labels } = self.figure()?;
        let mut canvas = Canvas { width, height, pixels: vec![channels(PAPER); width * height] };
        for Patch { x, y, width, height, colour } in patches.into_iter().chain(marks) {
            for row in canvas.pixels.chunks_mut(canvas.width).skip(y).take(height) {
                row[x..x + width].fill(channels(colour));
            }
        }
        for Label { x, y, text, colour: RgbColor(red, green, blue) } in labels {
            let style = MonoTextStyle::new(&FONT_9X18, Rgb888::new(red, green, blue));
            let Ok(_) =
                Text::with_baseline(&text, Point::new(x as i32, y as i32), style, Baseline::Top).draw(&mut canvas);
        }
        Ok(canvas.encoded().map_err(|error| Error::too_large(format!("cannot make the image: {error}")))?)
    }
}

fn channels(RgbColor(red, green, blue): RgbColor) -> [u8; 3] {
    [red, green, blue]
}

struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

impl Canvas {
    fn encoded(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(file)
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        Size::new(self.width as u32, self.height as u32)
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(point, colour) in pixels {
            if let Some(pixel) = self.pixels.get_mut(point.y as usize * self.width + point.x as usize) {
                *pixel = [colour.r(), colour.g(), colour.b()];
            }
        }
        Ok(())
    }
}
