//! `snowhill manuals`

use std::path::PathBuf;

use anyhow::Context;
use clap_complete::Shell;

#[derive(clap::Args)]
pub struct Options {
    /// The folder to write into
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
}

pub fn run(Options { out }: &Options, mut commands: clap::Command) -> anyhow::Result<()> {
    let mut write = || {
        std::fs::create_dir_all(out)?;
        clap_mangen::generate_to(commands.clone(), out)?;
        [Shell::Bash, Shell::Zsh, Shell::Fish]
            .into_iter()
            .try_for_each(|shell| clap_complete::generate_to(shell, &mut commands, "snowhill", out).map(drop))
    };
    write().with_context(|| format!("cannot write into {}", out.display()))
}
