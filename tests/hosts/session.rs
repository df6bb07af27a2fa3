//! A private desktop session: a home, an environment, and the programs that run in it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use image::RgbImage;

use crate::support::{Home, Process, XServer, wait_for, wait_until};

/// A seed that a shell, a `.desktop` file or `~/.xscreensaver` would each misread if it were not quoted.
pub const AWKWARD_SEED: &str = r#"é "a"  'b' $HOME `id` \n 100%f; #"#;

pub struct Session {
    environment: BTreeMap<&'static str, String>,
    /// In the order that they were started.
    programs: Vec<Process>,
    pub home: Home,
}

impl Session {
    pub fn new() -> Self {
        Self::in_home(Home::new())
    }

    pub fn in_home(home: Home) -> Self {
        // Cheap to draw, and with a landscape that stands still.
        home.write(".config/snowhill/config.toml", "preset = \"classic\"\n[display]\nfade_in = 0\nfps = 15\n");
        let folder = home.path("").to_str().unwrap().trim_end_matches('/').to_owned();
        let environment = BTreeMap::from([
            ("PATH", "/usr/bin:/bin".to_owned()),
            ("LANG", "C.UTF-8".to_owned()),
            ("NO_AT_BRIDGE", "1".to_owned()),
            ("GSETTINGS_BACKEND", "keyfile".to_owned()),
            ("MESA_SHADER_CACHE_DIR", std::env::temp_dir().join("shaders").to_str().unwrap().to_owned()),
            // The machine's own buses are not for tests to talk to.
            ("DBUS_SYSTEM_BUS_ADDRESS", format!("unix:path={folder}/none")),
            ("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={folder}/bus")),
            ("XDG_RUNTIME_DIR", folder.clone()),
            ("HOME", folder),
        ]);
        Self { environment, programs: Vec::new(), home }
    }

    pub fn on_xvfb(width: u32, height: u32) -> (Self, XServer) {
        let (mut session, x) = (Self::new(), XServer::new(width, height));
        session.set("DISPLAY", &x.display);
        (session, x)
    }

    pub fn set(&mut self, name: &'static str, value: &str) {
        self.environment.insert(name, value.to_owned());
    }

    /// The words are split at spaces, and what it prints on standard error goes to the session's log.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        command.args(words).env_clear().envs(&self.environment).current_dir(self.home.path(""));
        command.envs(self.home.card_variables());
        command.stderr(File::options().create(true).append(true).open(self.home.path("session.log")).unwrap());
        command
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.home.path("session.log")).unwrap_or_default()).into_owned()
    }

    #[track_caller]
    pub fn wait_for_words(&self, words: &str) {
        wait_until(words, || self.log().contains(words));
    }

    /// Starts a program that lasts as long as the session.
    pub fn start(&mut self, line: &str) -> u32 {
        self.programs.push(Process(self.command(line).stdout(Stdio::null()).spawn().unwrap()));
        self.programs.last().unwrap().0.id()
    }

    /// Starts a server that prints a line when it is ready, and returns that line.
    pub fn start_server(&mut self, line: &str) -> String {
        let mut server = Process(self.command(line).stdout(Stdio::piped()).spawn().unwrap());
        let mut greeting = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
        assert!(!greeting.is_empty(), "{line} did not start");
        self.programs.push(server);
        greeting.trim().to_owned()
    }

    /// Starts a bus on which nothing is started on demand, and returns its address.
    pub fn start_bus(&mut self) -> String {
        let address = &self.environment["DBUS_SESSION_BUS_ADDRESS"];
        let policy = r#"<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>"#;
        let config =
            format!(r#"<busconfig><listen>{address}</listen><policy context="default">{policy}</policy></busconfig>"#);
        self.home.write("bus.conf", config);
        self.start_server("dbus-daemon --config-file=bus.conf --print-address")
    }

    #[track_caller]
    pub fn wait_for_service(&self, name: &str) {
        wait_for(name, || self.try_run(&format!("gdbus wait --session --timeout 1 {name}")));
    }

    pub fn try_run(&self, line: &str) -> Option<Vec<u8>> {
        Some(self.command(line).output().unwrap()).filter(|output| output.status.success()).map(|output| output.stdout)
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        String::from_utf8(self.try_run(line).expect(line)).unwrap()
    }

    /// Runs a command that prints a picture.
    #[track_caller]
    pub fn picture(&self, line: &str) -> RgbImage {
        image::load_from_memory(&self.try_run(line).expect(line)).unwrap().into_rgb8()
    }

    #[track_caller]
    pub fn install(&self, arguments: &str) {
        let mut command = self.command(&format!("snowhill install {arguments}"));
        assert!(command.args(["--seed", AWKWARD_SEED]).output().unwrap().status.success());
    }

    #[track_caller]
    pub fn wait_for_awkward_seed(&self) {
        let seeds = wait_for("a seed", || {
            Some(self.home.read(".local/state/snowhill/seeds.txt")).filter(|seeds| seeds.ends_with('\n'))
        });
        assert!(seeds.contains(&format!("Z {AWKWARD_SEED}\n")), "{seeds}");
    }

    /// Every process with this session's home, whoever started it, with its arguments.
    fn processes(&self) -> Vec<(u32, Vec<String>)> {
        let strings = |pid: u32, file: &str| -> Vec<String> {
            let bytes = fs::read(format!("/proc/{pid}/{file}")).unwrap_or_default();
            String::from_utf8_lossy(&bytes).split('\0').map(str::to_owned).collect()
        };
        let home = format!("HOME={}", self.environment["HOME"]);
        let pids = fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        pids.filter(|&pid| strings(pid, "environ").contains(&home)).map(|pid| (pid, strings(pid, "cmdline"))).collect()
    }

    #[allow(dead_code)]
    pub fn pid_of(&self, program: &str) -> u32 {
        self.processes().into_iter().find(|(_, words)| words[0] == program).unwrap().0
    }

    pub fn savers(&self) -> Vec<(u32, Vec<String>)> {
        let is_saver =
            |words: &[String]| words[0].ends_with("snowhill") && words.get(1).is_some_and(|word| word != "idle");
        self.processes().into_iter().filter(|(_, words)| is_saver(words)).collect()
    }

    #[track_caller]
    pub fn wait_for_saver(&self) -> (u32, Vec<String>) {
        wait_for("the saver to start", || self.savers().pop())
    }

    #[track_caller]
    pub fn wait_for_exit_of(&self, saver: u32) {
        wait_until("the saver to end", || self.savers().iter().all(|(pid, _)| *pid != saver));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the session's log:\n{}", self.log());
        }
        while let Some(program) = self.programs.pop() {
            drop(program);
        }
        // Hosts and launchers start programs of their own.
        for (pid, _) in self.processes() {
            Command::new("sh").args(["-c", &format!("kill -s KILL {pid}")]).output().ok();
        }
    }
}
