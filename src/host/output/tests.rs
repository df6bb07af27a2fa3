//! The live output loop on a real surface, in an X server of its own.

use std::ffi::CString;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::xcb_ffi::XCBConnection;

use super::{Content, Order, Output, OutputSpec, Pane};
use crate::config::Sources;
use crate::gpu::Gpu;
use crate::host::x11::DrawnWindow;
use crate::import::Importer;

const SIZE: [u16; 2] = [320, 180];
/// Only ever used up by a test that is failing.
const PATIENCE: Duration = Duration::from_secs(90);

/// Snow on the root window.
struct RootSnow {
    output: Output,
    target: DrawnWindow,
    _ending: Ending,
}

/// Dropped after the output, it waits for the thread to leave the driver before the server goes.
struct Ending {
    failures: mpsc::Receiver<anyhow::Error>,
    server: Child,
}

impl RootSnow {
    fn start() -> Self {
        let arguments = format!("-displayfd 1 -screen 0 {}x{}x24 -nolisten tcp -noreset", SIZE[0], SIZE[1]);
        let mut xvfb = std::process::Command::new("Xvfb");
        let server = xvfb.args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = server.expect("Xvfb is needed; scripts/test installs it");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let (connection, screen) =
            XCBConnection::connect(Some(&CString::new(format!(":{}", number.trim())).unwrap())).unwrap();
        let window = connection.setup().roots[screen].root.try_into().unwrap();
        let target = DrawnWindow { server: Arc::new(connection), screen, window };

        let (config, mut faults) = Sources { preset: Some("classic".into()), ..Sources::default() }.load();
        let (on_failure, failures) = mpsc::channel();
        let pane = Pane { window: Arc::new(target.clone()), x11_window: None, ask_for_refresh: None };
        let output = Output::spawn(OutputSpec {
            panes: vec![(pane, SIZE.map(u32::from))],
            content: Content::Landscape,
            refresh: None,
            loaded: Arc::new(Importer::default().import(config, &mut faults)),
            name: Some(crate::testing::name("7")),
            prints_stats: false,
            on_renewal: Box::new(|_| {}),
            on_failure: Box::new(move |error| drop(on_failure.send(error))),
        });
        Self { output: output.unwrap(), target, _ending: Ending { failures, server } }
    }

    /// Waits for a frame.
    fn gpu(&self) -> Gpu {
        let (borrower, lent) = mpsc::channel();
        self.output.send(Order::LendDevice(borrower));
        lent.recv_timeout(PATIENCE).unwrap()
    }

    fn wipe(&self) {
        self.target.server.clear_area(false, self.target.window.get(), 0, 0, 0, 0).unwrap().check().unwrap();
    }

    fn blues(&self) -> Vec<u8> {
        let (DrawnWindow { server, window, .. }, [width, height]) = (&self.target, SIZE);
        let image = server.get_image(ImageFormat::Z_PIXMAP, window.get(), 0, 0, width, height, u32::MAX);
        image.unwrap().reply().unwrap().data.into_iter().step_by(4).collect()
    }

    fn wait_for_moving_snow(&self) {
        let started = Instant::now();
        loop {
            let before = self.blues();
            (0..4).for_each(|_| drop(self.gpu()));
            let now = self.blues();
            let lit = now.iter().filter(|&&blue| blue > 60).count();
            let moved = before.iter().zip(&now).filter(|(a, b)| a.abs_diff(**b) > 12).count();
            if lit > 5000 && (30..lit / 3).contains(&moved) {
                return;
            }
            assert!(started.elapsed() < PATIENCE, "{lit} pixels are lit and {moved} moved");
        }
    }
}

impl Drop for Ending {
    fn drop(&mut self) {
        self.failures.recv_timeout(PATIENCE).iter().for_each(|error| eprintln!("{error:#}"));
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

#[test]
fn the_snow_goes_on_after_its_device_is_destroyed() {
    let show = RootSnow::start();
    for _ in 0..3 {
        show.wait_for_moving_snow();
        show.gpu().device.destroy();
        // A frame that was under way may still have reached the screen.
        show.gpu();
        show.wipe();
    }
    show.wait_for_moving_snow();
}

#[test]
fn a_surface_is_configured_while_another_thread_submits() {
    let show = RootSnow::start();
    let (gpu, is_over) = (show.gpu(), AtomicBool::new(false));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let scratch = gpu.buffer("scratch", 1 << 20, wgpu::BufferUsages::empty());
            while !is_over.load(Ordering::Relaxed) {
                (0..8).for_each(|_| gpu.submit("elsewhere", |encoder| encoder.clear_buffer(&scratch, 0, None)));
                gpu.finish().ok();
            }
        });
        for narrowing in 1..=30 {
            show.output.send(Order::Resize([u32::from(SIZE[0]) - narrowing, SIZE[1].into()]));
            show.gpu();
        }
        is_over.store(true, Ordering::Relaxed);
    });
    gpu.check().unwrap();
}

#[test]
fn the_snow_goes_on_after_a_size_of_nothing() {
    let show = RootSnow::start();
    for size in [[0, 0], [1, 1], [0, 180], [320, 0]] {
        show.wait_for_moving_snow();
        show.output.send(Order::Resize(size));
        if !size.contains(&0) {
            show.gpu();
        }
        show.output.send(Order::Resize(SIZE.map(u32::from)));
        show.wipe();
    }
    show.wait_for_moving_snow();
}
