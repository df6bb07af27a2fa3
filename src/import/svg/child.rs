//! Both ends of the child process that draws an SVG.
//!
//! It reads the file from its input, and writes the drawing's sizes and pixels. Its messages are notices, or its fault.

use std::alloc::System;
use std::io::{self, Read, Write};
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;

use cap::Cap;
use image::RgbaImage;

use super::drawing::Drawing;

const COMMAND: &str = "--draw-svg-for-parent";
/// A file is drawn twice: small to check it, and then at the size at which it is shown.
const MOST_SECONDS: u64 = 4;
const MOST_MIB: usize = 900;
const MOST_NOTICES: usize = 6;
/// Exit statuses.
const REFUSED: u8 = 2;
const TOO_SLOW: u8 = 3;

/// Only the child lowers the limit.
#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, usize::MAX);

pub(super) fn draw(file: &[u8], longest: u32, notices: &mut Vec<String>) -> Result<Drawing, String> {
    // The first still leads here after an upgrade has replaced the program's file.
    let program = if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() };
    let run = |program| {
        let mut command = Command::new(program);
        command
            .args([COMMAND, &longest.to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn()?;
        // If it has ended early, its status says why.
        child.stdin.take().map(|mut input| input.write_all(file));
        child.wait_with_output()
    };
    let output =
        program.and_then(run).map_err(|error| format!("no process could be started to draw the SVG: {error}"))?;
    let said = String::from_utf8_lossy(&output.stderr);
    match output.status.code().and_then(|code| u8::try_from(code).ok()) {
        Some(0) => {
            let different: std::collections::BTreeSet<_> = said.lines().collect();
            notices.extend(different.into_iter().take(MOST_NOTICES).map(str::to_owned));
            unpacked(&output.stdout).ok_or_else(|| "the SVG's picture came back damaged".into())
        }
        Some(REFUSED) => Err(said.lines().last().unwrap_or_default().to_owned()),
        Some(TOO_SLOW) => Err(format!("the SVG takes longer to draw than the limit of {MOST_SECONDS} seconds")),
        _ if said.contains("memory allocation") => {
            Err(format!("the SVG needs more memory than the limit of {MOST_MIB} MiB"))
        }
        _ => Err("the SVG has something that cannot be drawn, such as a huge number or endless nesting".into()),
    }
}

fn unpacked(bytes: &[u8]) -> Option<Drawing> {
    let (header, pixels) = bytes.split_first_chunk::<16>()?;
    let [width, height, columns, rows]: [f32; 4] = bytemuck::cast(*header);
    let pixels = RgbaImage::from_raw(columns as u32, rows as u32, pixels.to_vec())?;
    Some(Drawing { size: glam::Vec2::new(width, height), pixels })
}

/// Does the child's work, if this process is one.
pub fn serve() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|first| first == COMMAND)?;
    let longest = arguments.next()?.to_str()?.parse().ok()?;
    MEMORY.set_limit(MOST_MIB << 20).ok();
    std::thread::spawn(|| {
        std::thread::sleep(Duration::from_secs(MOST_SECONDS));
        std::process::exit(TOO_SLOW.into());
    });
    // usvg says in warnings what it has not understood.
    env_logger::Builder::new()
        .filter_level(log::LevelFilter::Warn)
        .filter_module("usvg::text", log::LevelFilter::Off)
        .filter_module("fontdb", log::LevelFilter::Off)
        .format(|line, record| writeln!(line, "{}", record.args().to_string().chars().take(200).collect::<String>()))
        .init();
    let Err(fault) = answer(longest) else { return Some(ExitCode::SUCCESS) };
    log::error!("{fault}");
    Some(REFUSED.into())
}

fn answer(longest: u32) -> anyhow::Result<()> {
    let mut file = Vec::new();
    io::stdin().read_to_end(&mut file)?;
    let Drawing { size, pixels } = Drawing::new(file, longest)?;
    let header = [size.x, size.y, pixels.width() as f32, pixels.height() as f32];
    let mut output = io::stdout().lock();
    output.write_all(bytemuck::bytes_of(&header))?;
    output.write_all(&pixels)?;
    Ok(output.flush()?)
}
