//! The default screensaver from its first frame, as the screen shows it.

use image::imageops;

use crate::live::{is_black, is_same_landscape};
use crate::support::{Home, XServer, wait_until};

crate::on_both_paths!(the_default_saver_opens_with_no_flaw_and_goes_on_to_the_next_landscape);
fn the_default_saver_opens_with_no_flaw_and_goes_on_to_the_next_landscape(home: Home) {
    let x = XServer::new(320, 180);
    let wanted = home.render("--seed 2 --size 320x180");
    let mut command = home.snowhill("--seed 2 --set scene.renew=20 --set scene.crossfade=1");
    let _saver = home.start(command.env("DISPLAY", &x.display));
    wait_until("the landscape", || {
        let now = x.screenshot();
        // Once it has faded in, no patch of it is black.
        let patches = imageops::thumbnail(&now, 64, 36);
        let has_faded_in = patches.pixels().filter(|patch| patch[2] > 60).count() > 64 * 36 / 2;
        assert!(!has_faded_in || patches.pixels().all(|patch| patch[2] > 12));
        is_same_landscape(&now, &wanted)
    });
    wait_until("the next one", || home.read("stderr").matches("seed ").count() > 1);
    wait_until("its picture", || {
        let now = x.screenshot();
        !is_black(&now) && !is_same_landscape(&now, &wanted)
    });
    assert!(!home.read("stderr").contains("warning"), "{}", home.read("stderr"));
}
