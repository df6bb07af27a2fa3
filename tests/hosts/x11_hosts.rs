//! XScreenSaver and its settings dialog, xsecurelock and MATE.

use crate::live::{is_same_landscape, signal, wait_for_snow_at, wait_for_snow_in};
use crate::session::Session;
use crate::support::{wait_for, wait_until};

const WHOLE: [u32; 4] = [0, 0, 640, 360];

fn start_xscreensaver(session: &mut Session) {
    let settings =
        session.home.read(".xscreensaver") + "nice: 0\nlock: False\nfade: False\nunfade: False\ndpmsEnabled: False\n";
    session.home.write(".xscreensaver", settings);
    session.start("xscreensaver --no-splash");
    wait_for("XScreenSaver", || session.try_run("xscreensaver-command --version"));
}

#[test]
fn xscreensaver_shows_snow_on_each_monitor_and_stops_it() {
    let (mut session, x) = Session::on_xvfb(960, 270);
    x.run("xrandr --setmonitor left 480/127x270/71+0+0 screen");
    x.run("xrandr --setmonitor right 480/127x270/71+480+0 none");
    session.install("--desktop xscreensaver");
    // The tag that people give to savers that use the graphics card. It makes the windows 32 bits deep.
    session.home.write(".xscreensaver", session.home.read(".xscreensaver").replace("\"Snowhill", "GL: \"Snowhill"));
    start_xscreensaver(&mut session);
    wait_for("XScreenSaver to start a saver", || session.try_run("xscreensaver-command --activate"));
    let [left, right] = [0, 480].map(|left| wait_for_snow_at(&x, [left, 0, 480, 270]));
    assert!(is_same_landscape(&left, &right) && session.savers().len() == 2);
    session.wait_for_awkward_seed();
    session.run("xscreensaver-command --deactivate");
    wait_until("the savers to end", || session.savers().is_empty());
}

#[test]
fn xscreensaver_counts_only_while_it_runs() {
    let (mut session, _x) = Session::on_xvfb(640, 360);
    assert!(session.run("snowhill install --desktop xscreensaver").contains("is not running"));
    assert!(session.run("snowhill doctor").contains("with XScreenSaver, which is not running"));
    assert!(session.run("snowhill install").starts_with("desktop: X11"));
    start_xscreensaver(&mut session);
    let report = session.run("snowhill doctor");
    assert!(report.contains("yes, with X11") && !report.contains("snowhill install"), "{report}");
    assert!(session.run("snowhill install").starts_with("desktop: XScreenSaver"));
}

#[test]
fn xscreensaver_runs_a_program_whose_path_has_to_be_quoted() {
    let (mut session, x) = Session::on_xvfb(640, 360);
    let program = session.home.write("my  'snow' $x/placeholder", "").with_file_name("snowhill");
    // Copied by another process, as a file that this one is writing cannot be run by a test that forks meanwhile.
    assert!(session.command("cp /usr/bin/snowhill").arg(&program).status().unwrap().success());
    assert!(
        session
            .command("env")
            .arg(&program)
            .args(["install", "--desktop=xscreensaver"])
            .output()
            .unwrap()
            .status
            .success()
    );
    start_xscreensaver(&mut session);
    wait_for("XScreenSaver to start a saver", || session.try_run("xscreensaver-command --activate"));
    wait_for_snow_at(&x, WHOLE);
    assert_eq!(session.wait_for_saver().1[0], program.to_str().unwrap());
}

#[test]
fn xscreensavers_preview_shows_snow_and_ends_with_the_dialog() {
    let (mut session, _x) = Session::on_xvfb(1024, 720);
    session.run(
        "snowhill install --desktop xscreensaver --preset classic --set snow.count=1500 --set wind.speed=0 --seed 7",
    );
    start_xscreensaver(&mut session);
    let dialog = session.start("xscreensaver-settings");
    // The dialog starts the saver anew when it lays itself out.
    wait_for_snow_in(|| {
        wait_for("the preview", || {
            let words = session.savers().pop()?.1;
            let window = &words[words.iter().position(|word| word.ends_with("-window-id"))? + 1];
            let picture = session.try_run(&format!("import -silent -window {window} png:-"))?;
            Some(image::load_from_memory(&picture).unwrap().into_rgb8())
        })
    });
    signal(dialog, "KILL");
    wait_until("the saver to end", || session.savers().is_empty());
}

#[test]
fn xsecurelock_shows_snow_that_outlasts_its_signal_to_restart() {
    let (mut session, x) = Session::on_xvfb(640, 360);
    session.set("XSECURELOCK_SAVER", "/usr/bin/snowhill");
    let locker = session.start("xsecurelock");
    wait_for_snow_at(&x, WHOLE);
    let (saver, _) = session.wait_for_saver();
    signal(saver, "USR1");
    wait_for_snow_at(&x, WHOLE);
    assert_eq!(session.wait_for_saver().0, saver);
    signal(locker, "TERM");
    session.wait_for_exit_of(saver);
}

fn show_in_mate(prepare: impl Fn(&Session), check: impl Fn(&Session)) {
    let (mut session, x) = Session::on_xvfb(640, 360);
    session.set("XDG_CURRENT_DESKTOP", "MATE");
    let bus = session.start_bus();
    session.set("DBUS_SYSTEM_BUS_ADDRESS", &bus);
    prepare(&session);
    let choice = "[org/mate/screensaver]\nmode='single'\nthemes=['screensavers-snowhill']\nlock-enabled=false\n";
    session.home.write(".config/glib-2.0/settings/keyfile", choice);
    session.start("mate-screensaver --no-daemon");
    wait_until("MATE's screensaver", || {
        session
            .try_run("mate-screensaver-command --query")
            .is_some_and(|answer| answer.starts_with(b"The screensaver is"))
    });
    assert!(session.run("snowhill install --dry-run").starts_with("desktop: MATE"));
    session.run("mate-screensaver-command --activate");
    wait_for_snow_at(&x, WHOLE);
    let (saver, _) = session.wait_for_saver();
    check(&session);
    session.run("mate-screensaver-command --deactivate");
    session.wait_for_exit_of(saver);
}

#[test]
fn mate_shows_the_theme_of_the_package() {
    show_in_mate(|_| {}, |session| assert_eq!(session.wait_for_saver().1[1], "--root"));
}

#[test]
fn mate_shows_the_theme_that_install_writes() {
    show_in_mate(|session| session.install("--desktop mate"), Session::wait_for_awkward_seed);
}
