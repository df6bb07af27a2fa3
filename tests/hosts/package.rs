//! What the `.deb` puts beside the program.

use crate::session::Session;

#[test]
fn the_package_has_valid_entries_manuals_and_completions() {
    let session = Session::new();
    session.run("desktop-file-validate /usr/share/applications/snowhill.desktop");
    session.run("desktop-file-validate /usr/share/applications/screensavers/snowhill.desktop");
    // Systems made for containers leave manuals out when they install a package.
    assert!(session.run("dpkg --listfiles snowhill").contains("/usr/share/man/man1/snowhill-install.1.gz"));
    session.home.write("complete.sh", ". /usr/share/bash-completion/completions/snowhill; complete -p snowhill");
    assert!(session.run("bash complete.sh").contains("_snowhill"));
    assert!(session.run("dpkg --status snowhill").contains("libvulkan1"));
    for desktop in ["xscreensaver", "mate"] {
        assert!(!session.run(&format!("snowhill install --dry-run --desktop {desktop}")).contains("sudo"));
    }
}
