//! `snowhill terrain`

use std::io::{self, Write};

use glam::DVec2;
use serde_json::json;

use super::settings::Settings;
use super::values::Size;
use crate::geometry::Viewport;
use crate::random::Seed;
use crate::scene::hill::Hill;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    size: Size,
    /// What to print it as
    #[arg(long, value_enum, default_value_t = HillFormat::Json, ignore_case = true)]
    format: HillFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum HillFormat {
    Json,
    Svg,
    Obj,
}

pub fn run(options: &Options, settings: &Settings) -> anyhow::Result<()> {
    let config = settings.strict()?.config;
    let seed = config.general.seed.clone().unwrap_or_else(Seed::random);
    log::info!("seed {seed}");
    let width = options.size.size.world_width();
    let hill = Hill::new(&seed, config.terrain.knot_spacing, config.terrain.knot_height, width as f32);
    super::outcome::print(|output| match options.format {
        HillFormat::Json => write_json(output, &seed, &hill, width),
        HillFormat::Svg => write_svg(output, &seed, &hill, options.size.size),
        HillFormat::Obj => write_obj(output, &seed, &hill, width),
    })
}

fn write_json(output: &mut dyn Write, seed: &Seed, hill: &Hill, width: f64) -> io::Result<()> {
    let points = |points: &[DVec2]| points.iter().map(DVec2::to_array).collect::<Vec<_>>();
    let triangles: Vec<_> = hill.triangles(width).iter().map(|triangle| points(triangle)).collect();
    let terrain = json!({ "seed": seed.to_string(), "knots": points(hill.knots()), "curve": points(&hill.curve(width)), "triangles": triangles });
    writeln!(output, "{terrain}")
}

fn write_svg(output: &mut dyn Write, seed: &Seed, hill: &Hill, size: Viewport) -> io::Result<()> {
    let Viewport { width, height } = size;
    let scale = DVec2::new(f64::from(width) / size.world_width(), f64::from(height));
    let pixels = |point: DVec2| DVec2::new(point.x, 1.0 - point.y) * scale;
    // XML has no way to write the last two, and a seed holds no control characters.
    let title = seed
        .to_string()
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    writeln!(
        output,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
    )?;
    writeln!(output, "  <title>snowhill {title}</title>")?;
    writeln!(output, r##"  <rect width="{width}" height="{height}" fill="#13214f"/>"##)?;
    write!(output, r##"  <polygon fill="#dde9ff" points="0,{height}"##)?;
    for point in hill.curve(size.world_width()).into_iter().map(pixels) {
        write!(output, " {:.2},{:.2}", point.x, point.y)?;
    }
    writeln!(output, r#" {width},{height}"/>"#)?;
    for knot in hill.knots().iter().copied().map(pixels) {
        writeln!(
            output,
            r##"  <circle cx="{:.2}" cy="{:.2}" r="{:.2}" fill="#ffb552"/>"##,
            knot.x,
            knot.y,
            scale.y / 200.0
        )?;
    }
    writeln!(output, "</svg>")
}

fn write_obj(output: &mut dyn Write, seed: &Seed, hill: &Hill, width: f64) -> io::Result<()> {
    // The quotes keep a seed that ends in a backslash from joining the next line to the comment.
    writeln!(output, "# snowhill terrain, seed {}\no hill", json!(seed.to_string()))?;
    let triangles = hill.triangles(width);
    for corner in triangles.as_flattened() {
        writeln!(output, "v {} {} 0", corner.x, corner.y)?;
    }
    (0..triangles.len())
        .try_for_each(|index| writeln!(output, "f {} {} {}", 3 * index + 1, 3 * index + 2, 3 * index + 3))
}
