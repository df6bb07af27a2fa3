//! The full-screen saver and the window, on a real X server.

use crate::support::{Home, XServer};

#[test]
fn the_saver_shows_moving_snow_survives_jitter_and_ends_on_a_key() {
    let (home, x) = (Home::new(), XServer::new(640, 360));
    x.run("xdotool mousemove 300 200");
    let mut saver = home.start(home.snowhill("--seed 7").env("DISPLAY", &x.display));
    x.wait_for_moving_snow();
    x.run("xdotool mousemove 302 200 mousemove 300 202 mousemove 298 199 mousemove 300 200");
    x.wait_for_moving_snow();
    assert!(saver.is_running());
    x.run("xdotool key a");
    assert!(saver.wait_for_exit().success());
    assert!(
        home.read("stderr").contains("seed 7") && home.read(".local/state/snowhill/snowhill.log").contains("seed 7")
    );
}
