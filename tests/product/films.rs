//! What `render` writes, read back with ffprobe and ffmpeg.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use image::{RgbImage, RgbaImage};

use crate::live::signal;
use crate::support::{Home, differing_pixels, wait_until};

const SMALL: &str = "render --preset classic --seed 7 --size 160x90";

fn tool(home: &Home, line: &str) -> Vec<u8> {
    let mut words = line.split(' ');
    let output = Command::new(words.next().unwrap())
        .args(["-v", "error"])
        .args(words)
        .current_dir(home.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn probe(home: &Home, name: &str, fields: &str) -> String {
    let line = format!("ffprobe -count_frames -show_entries stream={fields} -of csv=p=0 file:{name}");
    String::from_utf8(tool(home, &line)).unwrap().trim().to_owned()
}

/// `input` is what ffmpeg needs to open it, up to its name.
fn frames(home: &Home, input: &str, [width, height]: [u32; 2]) -> Vec<RgbaImage> {
    let bytes =
        tool(home, &format!("ffmpeg {input} -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba -"));
    bytes
        .chunks((4 * width * height) as usize)
        .map(|frame| RgbaImage::from_raw(width, height, frame.into()).unwrap())
        .collect()
}

fn over(picture: &RgbaImage, grey: u8) -> RgbImage {
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [color @ .., alpha] = picture[(x, y)].0.map(u32::from);
        color.map(|channel| ((channel * alpha + u32::from(grey) * (255 - alpha) + 127) / 255) as u8).into()
    })
}

fn files_in(home: &Home) -> Vec<String> {
    home.path("").read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn the_extension_chooses_the_format_and_each_reads_back_in_its_colours() {
    let home = Home::new();
    let flat = format!("{SMALL} --set terrain.color=#d02848 --set terrain.relief=0 --set snow.count=50");
    for (name, length, found) in [
        ("a.png", "", "png,160,90,1"),
        ("a.JPG", "", "mjpeg,160,90,1"),
        ("a.webp", "", "webp,160,90,1"),
        ("a.mp4", "--duration 0.5 --fps 24", "h264,160,90,12"),
        ("a.webm", "--duration 0.2", "vp9,160,90,6"),
        ("a.mov", "--frames 2", "prores,160,90,2"),
        ("a.gif", "--duration 0.4", "gif,160,90,10"),
        ("a.2027", "", "png,160,90,1"),
    ] {
        home.succeed(&format!("{flat} --out {name} {length}"));
        assert_eq!(probe(&home, name, "codec_name,width,height,nb_read_frames"), found);
        let hill = frames(&home, &format!("-i {name}"), [160, 90])[0][(80, 88)];
        assert!(hill.0.iter().zip([0xd0, 0x28, 0x48]).all(|(a, b)| a.abs_diff(b) <= 6), "{name}: {hill:?}");
    }
    let tags = "pix_fmt,color_range,color_space,color_transfer,color_primaries";
    assert_eq!(probe(&home, "a.mp4", tags), "yuv420p,tv,bt709,iec61966-2-1,bt709");

    let piped = |more: &str| home.snowhill(&format!("{flat} --out - {more}")).output().unwrap().stdout;
    assert_eq!(piped(""), std::fs::read(home.path("a.png")).unwrap());
    home.write("piped", piped("--format mp4 --frames 3"));
    assert_eq!(probe(&home, "piped", "codec_name,nb_read_frames"), "h264,3");
    assert!(!home.path("-").exists());
}

#[test]
fn an_odd_size_and_an_odd_name_do_no_harm() {
    let home = Home::new();
    for (name, size) in [("-a:b.mp4", "162,92"), ("pipe:%d.webm", "161,91"), ("-.gif", "161,91")] {
        home.succeed(&format!("render --preset classic --size 161x91 --frames 2 --out {name}"));
        assert_eq!(probe(&home, name, "width,height"), size);
    }
    assert_eq!(files_in(&home).len(), 3);
}

#[test]
fn what_cannot_be_written_is_refused_before_any_work() {
    let home = Home::new();
    for (arguments, cause) in [
        ("a.avi", ".mp4, .webm or .gif"),
        ("a.TIFF", ".png, .jpg or .webp"),
        ("a.mp4 --transparent", "alpha"),
        ("a.gif --transparent", "alpha"),
        ("a.jpg --transparent", "alpha"),
        ("a.png --loop", "--loop needs"),
        ("a.mp4 --duration 0", "too short"),
        ("/proc/a.mp4", "cannot write"),
    ] {
        // A day of snow would take far longer than any test may.
        assert!(home.refuse(&format!("render --at 24h --out {arguments}")).contains(cause), "{arguments}");
    }
    let without = home.snowhill("render --at 24h --out a.mp4").env("PATH", "").output().unwrap();
    assert!(
        without.status.code() == Some(1) && String::from_utf8_lossy(&without.stderr).contains("apt install ffmpeg")
    );
    assert_eq!(files_in(&home), [""; 0]);
}

#[test]
fn a_failing_encoder_a_full_disk_and_ctrl_c_leave_the_older_film_whole() {
    let (home, tools) = (Home::new(), Home::new());
    home.write("a.mp4", "older");
    let with_ffmpeg = |script: &str| {
        let said = render_through(&home, script, "--duration 1 --out a.mp4");
        assert_eq!((files_in(&home), home.read("a.mp4")), (vec!["a.mp4".into()], "older".into()));
        said
    };
    assert!(
        with_ffmpeg("head -c 100000 >/dev/null; case $* in *160x90*) echo broken >&2; exit 3; esac").contains("broken")
    );
    assert!(with_ffmpeg("trap '' XFSZ; ulimit -f 4; exec ffmpeg \"$@\"").contains("too large"));
    let full = home.snowhill(&format!("{SMALL} --frames 3 --format webm --out /dev/full")).output().unwrap();
    assert!(full.status.code() == Some(1) && String::from_utf8_lossy(&full.stderr).contains("No space"));

    for (name, number) in [("INT", 2), ("HUP", 1)] {
        let mut render = tools.start(&mut home.snowhill(&format!("{SMALL} --duration 1h --out a.mp4")));
        wait_until("the first frames", || {
            files_in(&home).iter().any(|name| home.path(name).metadata().is_ok_and(|file| file.len() > 20))
        });
        signal(render.0.id(), name);
        assert_eq!(render.wait_for_exit().signal(), Some(number));
        assert_eq!((files_in(&home), home.read("a.mp4")), (vec!["a.mp4".into()], "older".into()));
    }
}

/// Runs a small render with a script in place of ffmpeg, and gives what it says.
fn render_through(home: &Home, script: &str, arguments: &str) -> String {
    let tools = Home::new();
    let path = tools.write("ffmpeg", format!("#!/bin/sh\nPATH=/usr/bin:/bin\n{script}"));
    std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    let output = home.snowhill(&format!("{SMALL} {arguments}")).env("PATH", tools.path("")).output().unwrap();
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn without_libx264_another_encoder_is_used_or_webm_is_advised() {
    let home = Home::new();
    let fedora = r#"case $* in *libx264*) exit 1; esac; exec ffmpeg $(echo "$*" | sed s/libopenh264/libx264/)"#;
    render_through(&home, fedora, "--frames 3 --out a.mp4");
    assert_eq!(probe(&home, "a.mp4", "codec_name,nb_read_frames"), "h264,3");
    assert!(render_through(&home, "echo Unknown encoder >&2; exit 1", "--out b.mp4").contains("use .webm"));
}

#[test]
fn a_gif_has_the_colours_of_all_its_frames_and_names_a_full_temporary_folder() {
    let home = Home::new();
    for (name, color) in [("photos/a.png", [200, 0, 0]), ("photos/b.png", [0, 0, 200])] {
        RgbImage::from_pixel(16, 9, color.into()).save(home.write(name, "")).unwrap();
    }
    let slides =
        "--preset minimal --set snow.count=0 --set sky.image=photos --set scene.renew=2 --set scene.crossfade=0";
    home.succeed(&format!("render {slides} --size 32x18 --at 1 --frames 2 --fps 0.5 --out a.gif"));
    let mut colors: Vec<_> = frames(&home, "-i a.gif", [32, 18]).iter().map(|frame| frame[(16, 9)].0).collect();
    colors.sort_unstable();
    colors.dedup();
    assert_eq!(colors, [[0, 0, 200, 255], [200, 0, 0, 255]]);

    let full_disk = r#"exec ffmpeg $(echo "$*" | sed 's|file:[^ ]*frames.nut|-f nut /dev/full|')"#;
    let said = render_through(&home, full_disk, "--frames 9 --out b.gif");
    assert!(said.contains("temporary folder") && said.contains("No space"), "{said}");
}

#[test]
fn the_encoder_adds_no_jump_at_a_loops_seam() {
    let home = Home::new();
    home.succeed("render --size 320x180 --duration 8s --loop --seed 4 --out a.mp4");
    let frames = frames(&home, "-i a.mp4", [320, 180]);
    let step =
        |a: &RgbaImage, b: &RgbaImage| a.iter().zip(b.iter()).map(|(a, b)| u64::from(a.abs_diff(*b))).sum::<u64>();
    let largest = frames.windows(2).map(|pair| step(&pair[0], &pair[1])).max().unwrap();
    let seam = step(&frames[frames.len() - 1], &frames[0]);
    assert!(2 * seam <= 3 * largest, "{seam} against {largest}");
}

#[test]
fn the_step_across_a_loops_seam_is_like_any_other_and_its_snow_is_as_thick() {
    let home = Home::new();
    let scene = "render --seed 7 --size 240x135 --set terrain.ridges=1 --set scene.firs=false --set scene.cabin=false";
    let scene = format!("{scene} --set snow.count=3000 --set snow.speed=[0.3,0.4] --at 1");
    for (name, more) in [("a", ""), ("b", "--transparent")] {
        home.succeed(&format!("{scene} --out {name}.png --duration 2 --fps 24 --loop {more}"));
        let frames: Vec<_> =
            frames(&home, &format!("-i {name}-%04d.png"), [240, 135]).iter().map(|frame| over(frame, 0)).collect();
        let step =
            |a: &RgbImage, b: &RgbImage| a.iter().zip(b.iter()).map(|(a, b)| u64::from(a.abs_diff(*b))).sum::<u64>();
        let steps: Vec<_> = frames.windows(2).map(|pair| step(&pair[0], &pair[1])).collect();
        let seam = step(&frames[47], &frames[0]);
        assert!(seam <= *steps.iter().max().unwrap() && seam < step(&frames[0], &frames[24]), "{seam} among {steps:?}");
        if name == "b" {
            let light = |picture: &RgbImage| picture.iter().map(|&level| f64::from(level)).sum::<f64>();
            home.succeed(&format!("{scene} --out plain.png --transparent --frames 8 --fps 1"));
            let plain = self::frames(&home, "-i plain-%04d.png", [240, 135]);
            let plain = plain.iter().map(|frame| light(&over(frame, 0))).sum::<f64>() / 8.0;
            assert!((0.8..1.25).contains(&(frames.iter().map(light).sum::<f64>() / 48.0 / plain)));
        }
    }
    assert!(home.refuse(&format!("{SMALL} --out c.mp4 --frames 2 --loop")).contains("longer --duration"));
}

#[test]
fn transparent_snow_matches_snow_on_black_and_leaves_white_white() {
    let home = Home::new();
    let snow = "render --preset minimal --seed 7 --size 320x180 --set snow.colors=white";
    home.succeed(&format!("{snow} --out black.png"));
    let on_black = image::open(home.path("black.png")).unwrap().into_rgb8();
    for (name, input, wrong) in
        [("a.png", "-i", 0), ("a.mov --frames 2", "-i", 300), ("a.webm --frames 2", "-c:v libvpx-vp9 -i", 3000)]
    {
        home.succeed(&format!("{snow} --transparent --out {name}"));
        let frame = &frames(&home, &format!("{input} {}", name.split(' ').next().unwrap()), [320, 180])[0];
        assert!(differing_pixels(&over(frame, 0), &on_black) <= wrong, "{name}");
        assert!(over(frame, 255).iter().all(|&level| level > 245), "{name} has dark fringes");
        assert!(frame.pixels().filter(|pixel| pixel[3] > 100).count() > 40);
    }
}
