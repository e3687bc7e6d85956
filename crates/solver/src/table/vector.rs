//! A table as SVG.

use std::collections::BTreeMap;

use anstyle::RgbColor;
use quick_xml::escape::escape;

use super::Table;
use super::figure::{Figure, LINE, Label, Patch};
use super::palette::PAPER;
use crate::Result;

impl Table {
    /// The picture as an SVG document, which can also stand inside HTML. It shows at most two axes.
    pub fn to_svg(&self) -> Result<String> {
        let Figure { width, height, patches, marks, labels } = self.figure()?;
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"monospace\" font-size=\"15\" \
             shape-rendering=\"crispEdges\">\n<title>{}</title>\n<path fill=\"{}\" d=\"M0 0h{width}v{height}H0z\"/>\n",
            escape(self.title()),
            hex(PAPER)
        );
        // One path for each colour keeps large tables small and quick to show.
        for layer in [patches, marks] {
            let mut paths = BTreeMap::<_, String>::new();
            for Patch { x, y, width, height, colour } in layer {
                *paths.entry(colour).or_default() += &format!("M{x} {y}h{width}v{height}H{x}z");
            }
            for (colour, path) in paths {
                svg += &format!("<path fill=\"{}\" d=\"{path}\"/>\n", hex(colour));
            }
        }
        for Label { x, y, text, colour } in labels {
            let baseline = y + LINE * 7 / 9;
            svg += &format!("<text x=\"{x}\" y=\"{baseline}\" fill=\"{}\">{}</text>\n", hex(colour), escape(text));
        }
        Ok(svg + "</svg>\n")
    }
}

fn hex(RgbColor(red, green, blue): RgbColor) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
