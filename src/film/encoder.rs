//! Turns frames into a film: what ffmpeg is told for each format.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Context;
use tempfile::TempDir;

use super::Film;
use super::ffmpeg::{Ffmpeg, Missing, remove_on_signal};
use crate::files::Replacement;
use crate::geometry::Viewport;

/// Frames are sRGB. Left to itself ffmpeg converts them by the matrix of old television, and tags nothing.
const TO_VIDEO: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
const TAGS: &str = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
/// For an ffmpeg without libx264: Fedora's, and those of macOS and Windows.
const OTHER_H264: [&str; 3] = ["libopenh264", "h264_videotoolbox", "h264_mf"];
/// What those are given, in bits for each pixel of each frame.
const BITS_PER_PIXEL: f64 = 0.25;
const BITS_PER_PIXEL_IN_A_LOOP: f64 = 1.0;
const TRIAL_SIZE: Viewport = Viewport { width: 128, height: 128 };

#[derive(Clone, Copy)]
pub struct FilmSpec {
    pub film: Film,
    pub size: Viewport,
    pub fps: f64,
    pub has_alpha: bool,
    pub is_loop: bool,
}

pub struct Encoder {
    ffmpeg: Ffmpeg,
    /// A GIF's frames wait in a folder until the palette of them all is known. This command then makes the film.
    second_pass: Option<(TempDir, Command)>,
    replacement: Option<Replacement>,
}

impl Encoder {
    /// Without a path the film goes to standard output. It fails here, before any work, if ffmpeg cannot make one.
    pub fn start(spec: FilmSpec, path: Option<&Path>) -> anyhow::Result<Self> {
        let codec = spec.working_codec()?;
        let replacement = path.map(Replacement::begin).transpose()?.flatten();
        replacement.iter().for_each(|new| remove_on_signal(new.staged.path().to_owned()));
        let (mut command, mut second_pass) = (Ffmpeg::command(&spec.input()), None);
        let last = if spec.film == Film::Gif {
            let folder = tempfile::tempdir().with_context(temporary_trouble)?;
            remove_on_signal(folder.path().to_owned());
            let [frames, palette] = ["frames.nut", "palette.png"].map(|name| as_file(&folder.path().join(name)));
            command.args(["-c:v", "ffv1"]).arg(&frames).args(["-vf", "palettegen", "-update", "1"]).arg(&palette);
            let mut dither = Ffmpeg::command("-i");
            dither.arg(frames).arg("-i").arg(palette).args(["-lavfi", "paletteuse=dither=bayer:bayer_scale=4"]);
            &mut second_pass.insert((folder, dither)).1
        } else {
            &mut command
        };
        last.args(spec.output(&codec, replacement.is_some()).split(' '));
        match (&replacement, path) {
            (Some(new), _) => last.arg(as_file(new.staged.path())),
            (None, Some(device)) => last.arg("pipe:1").stdout(File::options().write(true).open(device)?),
            (None, None) => last.arg("pipe:1"),
        };
        Ok(Self { ffmpeg: Ffmpeg::start(&mut command)?, second_pass, replacement })
    }

    pub fn write(&mut self, pixels: &[u8]) -> anyhow::Result<()> {
        let written = self.ffmpeg.write(pixels);
        if self.second_pass.is_some() { written.with_context(temporary_trouble) } else { written }
    }

    /// Only now is an older file replaced.
    pub fn finish(mut self) -> anyhow::Result<()> {
        let mut outcome = self.ffmpeg.wait();
        if let Some((_, command)) = &mut self.second_pass {
            outcome.with_context(temporary_trouble)?;
            outcome = Ffmpeg::start(command)?.wait();
        }
        outcome?;
        Ok(self.replacement.map_or(Ok(()), Replacement::commit)?)
    }
}

impl FilmSpec {
    /// The first that encodes a trial frame. ffmpeg also lists encoders whose library is only a stub.
    fn working_codec(self) -> anyhow::Result<String> {
        let trial = Self { size: TRIAL_SIZE, ..self };
        let encode = |codec: &String| {
            let mut command = Ffmpeg::command(&format!("{} {} pipe:1", trial.input(), trial.output(codec, false)));
            let mut ffmpeg = Ffmpeg::start(command.stdout(Stdio::null()))?;
            let channels = if self.has_alpha { 4 } else { 3 };
            ffmpeg.write(&vec![0; (TRIAL_SIZE.width * TRIAL_SIZE.height * channels) as usize])?;
            ffmpeg.wait()
        };
        let usual = self.codec();
        match encode(&usual) {
            Err(error) if self.film == Film::Mp4 && !error.is::<Missing>() => {
                let per_pixel = if self.is_loop { BITS_PER_PIXEL_IN_A_LOOP } else { BITS_PER_PIXEL };
                let rate =
                    (f64::from(self.size.width) * f64::from(self.size.height) * self.fps * per_pixel).clamp(1e5, 2e8);
                let others = OTHER_H264.map(|name| format!("-c:v {name} -b:v {rate:.0}"));
                let working = others.into_iter().find(|codec| encode(codec).is_ok());
                working.ok_or(error).context("this ffmpeg has no H.264 encoder that works, so use .webm")
            }
            outcome => outcome.map(|()| usual),
        }
    }

    fn codec(self) -> String {
        match self.film {
            // An encoder's errors carry on from frame to frame, and so all change at once where a loop starts again.
            Film::Mp4 if self.is_loop => "-c:v libx264 -profile:v high -qp 8",
            Film::Mp4 => "-c:v libx264 -profile:v high -crf 18",
            Film::Webm => "-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -auto-alt-ref 0",
            Film::Mov => "-c:v prores_ks -profile:v 4444 -vendor apl0",
            Film::Gif => "-c:v gif",
        }
        .into()
    }

    fn input(self) -> String {
        let (Viewport { width, height }, pixels) = (self.size, if self.has_alpha { "rgba" } else { "rgb24" });
        format!("-f rawvideo -pixel_format {pixels} -video_size {width}x{height} -framerate {} -i pipe:0", self.fps)
    }

    fn output(self, codec: &str, is_seekable: bool) -> String {
        let planes = if self.has_alpha { "yuva" } else { "yuv" };
        let video = |sampling: &str| format!("-vf {TO_VIDEO},format={planes}{sampling} {TAGS} {codec}");
        let index = if is_seekable { "+faststart" } else { "+frag_keyframe+empty_moov" };
        match self.film {
            Film::Mp4 => format!("{} -movflags {index} -f mp4", video("420p")),
            Film::Mov => format!("{} -movflags {index} -f mov", video("444p10le")),
            Film::Webm => format!("{} -f webm", video("420p")),
            Film::Gif => format!("{codec} -loop 0 -f gif"),
        }
    }
}

/// With that in front, no name is taken for an option or a protocol.
fn as_file(path: &Path) -> OsString {
    OsString::from_iter(["file:".as_ref(), path.as_os_str()])
}

fn temporary_trouble() -> String {
    format!("cannot keep its frames in the temporary folder {}", std::env::temp_dir().display())
}
