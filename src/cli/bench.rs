//! `snowhill bench`

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::settings::{Settings, offscreen};
use super::values::Size;
use crate::bench::{self, Report};
use crate::random::Seed;
use crate::scene::LandscapeName;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    size: Size,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Time this many flakes as well, up to 4000000. May be repeated
    #[arg(long = "count", value_name = "N", value_parser = clap::value_parser!(u32).range(1..=4_000_000), allow_negative_numbers = true)]
    counts: Vec<u32>,
}

pub fn run(options: &Options, settings: &Settings) -> anyhow::Result<()> {
    let loaded = settings.strict()?;
    // One landscape for every run, so that runs can be compared.
    let seed = loaded.config.general.seed.clone().map_or_else(|| Seed::parse("1"), Ok).map_err(anyhow::Error::msg)?;
    let bar = super::progress::progress_bar(0);
    let progress = |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    };
    let name = LandscapeName::given(seed, &loaded.config);
    let report = offscreen(&loaded, options.size.size, |inputs| bench::run(&inputs, &name, &options.counts, progress))?;
    drop(bar);
    super::outcome::print(|output| {
        if options.json { writeln!(output, "{:#}", to_json(&report)) } else { write_table(output, &report) }
    })
}

fn rounded(number: f64) -> Value {
    ((number * 1e4).round() / 1e4).into()
}

fn to_json(report: &Report) -> Value {
    let row = |row: &bench::Row| {
        let passes: Map<_, _> = row.passes.iter().map(|&(name, time)| (name.to_owned(), rounded(time))).collect();
        json!({ "count": row.count, "ms": passes })
    };
    let mut fields = Map::new();
    fields.insert("adapter".into(), report.adapter.clone().into());
    fields.insert("timer".into(), report.timer.into());
    fields.extend(report.figures.iter().map(|figure| (figure.name.to_owned(), rounded(figure.value))));
    let cost = |&(name, [clock, cpu]): &bench::StageCost| {
        (name.to_owned(), json!({ "seconds": rounded(clock), "cpu_seconds": rounded(cpu) }))
    };
    fields.insert("painting".into(), report.stages.iter().map(cost).collect::<Map<_, _>>().into());
    fields.insert("rows".into(), report.rows.iter().map(row).collect());
    fields.into()
}

fn write_table(output: &mut dyn Write, report: &Report) -> io::Result<()> {
    writeln!(output, "{}\nMilliseconds by {}\n", report.adapter, report.timer)?;
    let names = report.rows.iter().take(1).flat_map(|row| &row.passes).map(|(name, _)| format!("{name:>10}"));
    writeln!(output, "{:>9}{}", "count", names.collect::<String>())?;
    for row in &report.rows {
        writeln!(
            output,
            "{:>9}{}",
            row.count,
            row.passes.iter().map(|(_, time)| format!("{time:>10.3}")).collect::<String>()
        )?;
    }
    writeln!(output, "\n{:>9}{:>10}{:>13}", "painting", "seconds", "CPU seconds")?;
    for (name, [clock, cpu]) in &report.stages {
        writeln!(output, "{name:>9}{clock:>10.3}{cpu:>13.3}")?;
    }
    writeln!(output)?;
    report
        .figures
        .iter()
        .try_for_each(|figure| writeln!(output, "{:<22}{:>8.3}  {}", figure.name, figure.value, figure.meaning))
}
