//! A private home folder, a private X server, and waiting for things to happen.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;
use tempfile::TempDir;

/// Only ever used up by a test that is failing.
const PATIENCE: Duration = Duration::from_secs(90);

#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    wait_for(what, || condition().then_some(()));
}

/// Makes two tests of a function that takes a `Home`: one on a software adapter's path, and one on a card's.
#[macro_export]
macro_rules! on_both_paths {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[test]
            fn in_software() {
                super::$test($crate::support::Home::new());
            }

            #[test]
            fn on_a_card() {
                super::$test($crate::support::Home::with_a_card());
            }
        }
    )+};
}

pub fn differing_pixels(a: &RgbImage, b: &RgbImage) -> usize {
    a.pixels().zip(b.pixels()).filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 12)).count()
}

/// An empty home and working directory, so that no test reads the user's config or the checkout's.
pub struct Home {
    folder: TempDir,
    has_a_card: bool,
}

impl Home {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), has_a_card: false }
    }

    /// One whose Vulkan adapter passes for a graphics card. `tests/card/layer.c` says what more that can do.
    pub fn with_a_card() -> Self {
        let home = Self { has_a_card: true, ..Self::new() };
        home.write("card/layer.json", include_str!("../card/layer.json"));
        let source = home.write("card/layer.c", include_str!("../card/layer.c"));
        let flags = "-shared -fPIC -Wall -Wextra -Werror -Wl,-Bsymbolic -o".split(' ');
        let built = Command::new("cc").args(flags).arg(home.path("card/layer.so")).arg(source).status();
        assert!(built.unwrap().success(), "the layer needs libvulkan-dev; scripts/test installs it");
        home
    }

    /// What a program needs in its environment to see this home's card, if it has one.
    pub fn card_variables(&self) -> impl Iterator<Item = (&'static str, OsString)> {
        let variables =
            [("VK_ADD_LAYER_PATH", self.path("card").into()), ("VK_INSTANCE_LAYERS", "VK_LAYER_SNOWHILL_card".into())];
        variables.into_iter().filter(|_| self.has_a_card)
    }

    /// One whose name starts with these bytes.
    pub fn called(name: &[u8]) -> Self {
        let folder = TempDir::with_prefix(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name));
        Self { folder: folder.unwrap(), has_a_card: false }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// Empty if there is no such file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The binary, with arguments split at spaces, and with no display.
    pub fn snowhill(&self, arguments: &str) -> Command {
        let mut command = Command::new(assert_cmd::cargo::cargo_bin!("snowhill"));
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"XDG_")) {
            command.env_remove(name);
        }
        for name in ["SNOWHILL_CONFIG", "DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "RUST_LOG"] {
            command.env_remove(name);
        }
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.folder)
            .envs(self.card_variables())
            .env("HOME", self.folder.path())
            .env("XDG_RUNTIME_DIR", self.folder.path());
        // The machine's own bus and settings are not for tests to talk to.
        command.env("GSETTINGS_BACKEND", "memory");
        command.env("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=none").env_remove("SWAYSOCK");
        // Compiled shaders are shared, which spares each test several seconds.
        command.env("MESA_SHADER_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    /// Runs a command that has to succeed, and returns its standard output.
    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> String {
        let output = self.snowhill(arguments).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// The same, and returns its standard error.
    #[track_caller]
    pub fn notices(&self, arguments: &str) -> String {
        let output = self.snowhill(arguments).output().unwrap();
        let notices = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(output.status.success(), "{arguments}: {notices}");
        notices
    }

    /// Runs a command that has to end with the status for bad input, and returns its standard error.
    #[track_caller]
    pub fn refuse(&self, arguments: &str) -> String {
        let output = self.snowhill(arguments).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{arguments}");
        String::from_utf8(output.stderr).unwrap()
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.succeed(arguments)).unwrap()
    }

    #[track_caller]
    pub fn render(&self, arguments: &str) -> RgbImage {
        self.succeed(&format!("render --out frame.png {arguments}"));
        image::open(self.path("frame.png")).unwrap().into_rgb8()
    }

    /// Starts a command with its standard error going to the file `stderr` in this home.
    pub fn start(&self, command: &mut Command) -> Process {
        Process(command.stderr(File::create(self.path("stderr")).unwrap()).spawn().unwrap())
    }
}

/// A child that is killed when this is dropped.
pub struct Process(pub Child);

impl Process {
    pub fn is_running(&mut self) -> bool {
        self.0.try_wait().unwrap().is_none()
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        wait_for("the program to end", || self.0.try_wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// An Xvfb with no window manager.
pub struct XServer {
    pub display: String,
    _server: Process,
}

impl XServer {
    pub fn new(width: u32, height: u32) -> Self {
        Self::with(&format!("-screen 0 {width}x{height}x24"))
    }

    pub fn with(arguments: &str) -> Self {
        let arguments = format!("-displayfd 1 {arguments} -nolisten tcp -noreset");
        let server =
            Command::new("Xvfb").args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is needed; scripts/test installs it"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { display: format!(":{}", number.trim()), _server: server }
    }

    /// Runs an X client, such as `xdotool key a`, and returns its output.
    #[track_caller]
    pub fn run(&self, command_line: &str) -> Vec<u8> {
        let mut words = command_line.split_whitespace();
        let output = Command::new(words.next().unwrap()).args(words).env("DISPLAY", &self.display).output().unwrap();
        assert!(output.status.success(), "{command_line}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    pub fn screenshot(&self) -> RgbImage {
        image::load_from_memory(&self.run("import -silent -window root png:-")).unwrap().into_rgb8()
    }

    /// Waits for a lit picture in which small things move and the rest stands still, and returns it.
    #[track_caller]
    pub fn wait_for_moving_snow(&self) -> RgbImage {
        let mut before = self.screenshot();
        wait_for("moving snow", || {
            let now = self.screenshot();
            let lit = now.pixels().filter(|pixel| pixel[2] > 60).count();
            let moved = differing_pixels(&std::mem::replace(&mut before, now.clone()), &now);
            (lit > 5000 && (30..lit / 3).contains(&moved)).then_some(now)
        })
    }
}
