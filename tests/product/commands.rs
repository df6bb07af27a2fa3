//! `terrain`, `render`, `inspect` and `config`.

use std::process::Stdio;

use serde_json::Value;

use crate::support::Home;

fn points(list: &Value) -> Vec<[f64; 2]> {
    serde_json::from_value(list.clone()).unwrap()
}

/// De Boor's algorithm on the knot vector 0, 1, 2, ..., which shares nothing with the program's four weights.
fn de_boor(control: &[[f64; 2]], t: f64) -> [f64; 2] {
    let span = (t as usize).min(control.len() - 1);
    let mut points = control[span - 3..=span].to_vec();
    for round in 1..=3 {
        for index in (round..=3).rev() {
            let share = (t - (index + span - 3) as f64) / (4 - round) as f64;
            points[index] = [0, 1].map(|axis| (1.0 - share) * points[index - 1][axis] + share * points[index][axis]);
        }
    }
    points[3]
}

#[test]
fn the_curve_is_the_b_spline_over_the_knots_and_the_mesh_fills_the_area_under_it() {
    for (seed, width, height) in [("7", 1920, 1080), ("fjord", 1080, 1920), ("-1", 3840, 1080)] {
        let terrain = Home::new().json(&format!("terrain --seed {seed} --size {width}x{height}"));
        let (knots, curve) = (points(&terrain["knots"]), points(&terrain["curve"]));
        assert_eq!(terrain["seed"], seed);
        assert!(
            knots
                .array_windows()
                .all(|[a, b]| (0.22..=0.42).contains(&(b[0] - a[0])) && (0.095..=0.215).contains(&a[1]))
        );
        assert!(curve[0][0] == 0.0 && (curve[curve.len() - 1][0] - f64::from(width) / f64::from(height)).abs() < 1e-12);

        let dense: Vec<_> = (3000..=knots.len() * 1000).map(|step| de_boor(&knots, step as f64 / 1000.0)).collect();
        for &[x, y] in &curve {
            let after = dense.partition_point(|point| point[0] < x);
            let [a, b] = [dense[after - 1], dense[after]];
            assert!((a[1] + (b[1] - a[1]) * (x - a[0]) / (b[0] - a[0]) - y).abs() < 1e-6, "at {x}");
        }

        let under: f64 = curve.array_windows().map(|[a, b]| (b[0] - a[0]) * (a[1] + b[1]) / 2.0).sum();
        let area = |t: Vec<[f64; 2]>| {
            ((t[1][0] - t[0][0]) * (t[2][1] - t[0][1]) - (t[2][0] - t[0][0]) * (t[1][1] - t[0][1])).abs() / 2.0
        };
        let mesh: f64 = terrain["triangles"].as_array().unwrap().iter().map(points).map(area).sum();
        assert!((mesh - under).abs() < 1e-12);
    }
}

#[test]
fn the_hill_is_the_same_at_any_resolution_and_in_any_preset_and_a_wider_screen_shows_more() {
    let home = Home::new();
    let knots = |more: &str| points(&home.json(&format!("terrain --seed 7 {more}"))["knots"]);
    let usual = knots("");
    assert!(
        knots("--size 320x180") == usual && knots("--preset classic") == usual && knots("--preset blizzard") == usual
    );
    let wide = knots("--size 5120x1440");
    assert!(wide.len() > usual.len() && wide.starts_with(&usual));
}

#[test]
fn without_a_seed_each_run_differs_and_the_printed_seed_brings_it_back() {
    let home = Home::new();
    let first = home.json("terrain");
    assert_ne!(first["knots"], home.json("terrain")["knots"]);
    assert_eq!(first, home.json(&format!("terrain --seed {}", first["seed"].as_str().unwrap())));

    let output = home.snowhill("render --size 160x90 --out a.png").output().unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    let seed = messages.lines().find_map(|line| line.strip_prefix("seed ")).unwrap();
    assert_eq!(
        home.render(&format!("--size 160x90 --seed {seed}")),
        image::open(home.path("a.png")).unwrap().into_rgb8()
    );
}

#[test]
fn a_seed_stays_text_in_every_format() {
    let (home, seed) = (Home::new(), r#"</title><script>"a" & 'b' \"#);
    let print = |command: &str| {
        String::from_utf8(home.snowhill(command).args(["--seed", seed]).output().unwrap().stdout).unwrap()
    };
    assert_eq!(serde_json::from_str::<Value>(&print("terrain")).unwrap()["seed"], seed);
    assert_eq!(print("config show").parse::<toml_edit::DocumentMut>().unwrap()["seed"].as_str(), Some(seed));
    assert!(
        print("terrain --format svg")
            .contains("<title>snowhill &lt;/title&gt;&lt;script&gt;\"a\" &amp; 'b' \\</title>")
    );
    let obj = print("terrain --format obj");
    assert!(obj.lines().all(|line| !line.ends_with('\\') && ["# ", "o ", "v ", "f "].contains(&&line[..2])));
    assert_eq!(obj.matches("\nv ").count(), 3 * obj.matches("\nf ").count());
}

#[test]
fn the_same_arguments_give_the_same_png_alone_or_in_a_sequence() {
    let home = Home::new();
    for more in ["--out a.png --at 1.5", "--out b.png --at 1.5", "--out f.png --at 1 --frames 3 --fps 4"] {
        home.succeed(&format!("render --seed 7 --size 320x180 {more}"));
    }
    let bytes = |name| std::fs::read(home.path(name)).unwrap();
    assert!(
        bytes("a.png") == bytes("b.png")
            && bytes("a.png") == bytes("f-0003.png")
            && bytes("a.png") != bytes("f-0002.png")
    );
    assert!(home.path("f-0001.png").exists() && !home.path("f-0004.png").exists());
}

#[test]
fn flakes_cover_and_weather_are_the_same_at_30_60_and_144_frames_a_second() {
    let home = Home::new();
    home.write(
        "weather.toml",
        "snow.count = 3000\n[[weather]]\nfor = 1\nwind = 0\n[[weather]]\nwind = 1\npellets = 0.3",
    );
    let [slow, usual, fast] = [30, 60, 144]
        .map(|fps| home.json(&format!("inspect --config weather.toml --seed 7 --at 6 --flakes --fps {fps}")));
    assert!(slow == usual && usual == fast);
    assert_eq!((&usual["ticks"], &usual["weather"]["wind"]), (&360.into(), &0.5.into()));
    assert!(usual["cover"]["max_depth"].as_f64() > usual["cover"]["mean_depth"].as_f64());
    assert_eq!(usual["flakes"].as_array().unwrap().len(), 3000);
}

#[test]
fn inspect_finds_flakes_in_each_state() {
    for arguments in ["--preset classic", "--preset classic --at 5", "--at 1"] {
        let report = Home::new().json(&format!("inspect --seed 7 --flakes {arguments}"));
        for state in ["created", "falling", "fallen", "melting", "melted"] {
            let listed = report["flakes"].as_array().unwrap().iter().filter(|flake| flake["state"] == state).count();
            assert!(listed > 0 && report["states"][state] == listed, "{arguments}: {state}");
        }
    }
}

#[test]
fn inspect_names_the_place_and_the_preset() {
    let chosen = |arguments: &str| {
        let report = Home::new().json(&format!("inspect --seed 11 {arguments}"));
        format!("{} {}", report["place"].as_str().unwrap(), report["preset"].as_str().unwrap())
    };
    assert_eq!(chosen(""), "valley night");
    assert_eq!(chosen("--preset dawn --set scene.place=Lake"), "lake dawn");
    assert_eq!(chosen("--preset clock --now 2027-01-01T07:30:00"), "valley dawn");
    assert_eq!(chosen("--preset clock --now 2027-01-01T07:30:00 --set sky.sunrise=9:15"), "valley night");
    assert!(!chosen("--preset any").ends_with("any"));
}

#[test]
fn the_clock_is_the_local_one_and_a_time_with_no_date_is_refused() {
    let home = Home::new();
    let light_in = |zone: &str| {
        // Sunrise and sunset leave twelve hours each for day and night.
        let mut inspect = home
            .snowhill("inspect --preset clock --set sky.sunrise=6:00 --set sky.sunset=18:00 --set terrain.ridges=0");
        let output = inspect.env("TZ", zone).output().unwrap();
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["preset"].as_str().unwrap().to_owned()
    };
    let lights = ["AAA8", "BBB0", "CCC-8", "no such zone"].map(light_in);
    assert!(lights[..3].contains(&"day".into()) && lights[..3].contains(&"night".into()), "{lights:?}");
    assert!(home.refuse("inspect --preset clock --now 07:30").contains("2027-01-01T07:30:00"));
}

#[test]
fn vulkan_and_gl_both_render_and_a_colour_reads_back_within_one_level() {
    let home = Home::new();
    let render = |backend: &str, more: &str| {
        let status = home
            .snowhill(&format!("render --seed 7 --size 480x270 --out a.png {more}"))
            .env("WGPU_BACKEND", backend)
            .status();
        assert!(status.unwrap().success(), "{backend}");
        image::open(home.path("a.png")).unwrap().into_rgb8()
    };
    for backend in ["vulkan", "gl"] {
        let picture =
            render(backend, "--preset classic --set snow.count=0 --set terrain.color=#3c8a5f --set terrain.relief=0");
        assert!(
            (0..480).all(|x| picture[(x, 260)]
                .0
                .iter()
                .zip([0x3c, 0x8a, 0x5f])
                .all(|(shown, set)| shown.abs_diff(set) <= 1))
        );
    }
    for more in ["--set scene.place=lake", "--set terrain.ridges=1 --set snow.count=100000"] {
        let [vulkan, gl] = ["vulkan", "gl"].map(|backend| render(backend, &format!("--at 1 {more}")));
        let differing = crate::support::differing_pixels(&vulkan, &gl);
        assert!(differing < 100, "{more}: {differing}");
    }
}

#[test]
fn with_no_adapter_gpu_commands_fail_with_advice_and_the_rest_still_work() {
    let home = Home::new();
    let run = |arguments| {
        home.snowhill(arguments).env("WGPU_BACKEND", "vulkan").env("VK_ICD_FILENAMES", "/nonexistent").output().unwrap()
    };
    for command in ["render --out a.png", "inspect", "bench"] {
        let output = run(command);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
        assert!(message.contains("no usable graphics adapter") && message.contains("mesa-vulkan-drivers"));
    }
    assert!(run("terrain").status.success() && run("config show").status.success());
}

#[test]
fn the_largest_pool_works_and_a_larger_one_is_told_what_fits() {
    let home = Home::new();
    let states = home.json("inspect --seed 7 --set snow.count=4000000 --at 0.05")["states"].clone();
    assert_eq!(states.as_object().unwrap().values().map(|count| count.as_u64().unwrap()).sum::<u64>(), 4_000_000);
    assert!(home.refuse("inspect --set snow.count=4000001").contains("0 to 4000000"));

    // No adapter's single dispatch holds this many.
    let output = home.snowhill("inspect --preset classic --size 8000x1000 --set snow.count=4000000").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("the largest count that fits is "));
}

#[test]
fn bench_names_the_adapter_and_reports_every_count_and_ratio() {
    let report = Home::new().json("bench --json --size 320x180 --count 5000");
    let counts: Vec<_> = report["rows"].as_array().unwrap().iter().map(|row| row["count"].as_u64().unwrap()).collect();
    assert_eq!(counts, [1000, 5000, 10_000, 11_000, 100_000, 1_000_000]);
    assert!(report["adapter"].is_string() && report["rows"][5]["ms"]["splat"].as_f64() > Some(0.0));
    for ratio in ["step_vs_copy", "sprites_vs_tuned", "brightness_vs_sprites", "tenfold_cost", "hundred_items_vs_one"] {
        assert!(report[ratio].as_f64() > Some(0.0), "{ratio}");
    }
    for figure in
        ["first_frame_ms", "recolor_s", "gap_vs_settled", "peak_memory_mib", "presentable_cpu_s", "finished_cpu_s"]
    {
        assert!(report[figure].as_f64() > Some(0.0), "{figure}");
    }
    for stage in ["plain", "land", "maps", "shadows", "mist", "samples", "develop"] {
        assert!(report["painting"][stage]["seconds"].as_f64() > Some(0.0), "{stage}");
    }
}

#[test]
fn the_config_is_the_flags_else_the_variables_else_the_users_and_never_the_folders() {
    let home = Home::new();
    home.write("config.toml", "seed = 'stranger'");
    let seed = |command: &mut std::process::Command| {
        String::from_utf8(command.output().unwrap().stdout).unwrap().lines().nth(1).unwrap().to_owned()
    };
    assert_eq!(seed(&mut home.snowhill("config show")), r#"seed = """#);
    let users = home.write(".config/snowhill/config.toml", "seed = 'user'");
    assert_eq!(home.succeed("config path").trim(), users.to_str().unwrap());
    assert_eq!(seed(&mut home.snowhill("config show")), r#"seed = "user""#);
    let variable = home.write("a.toml", "seed = 'variable'");
    home.write("b.toml", "seed = 'flag'");
    assert_eq!(seed(home.snowhill("config show").env("SNOWHILL_CONFIG", &variable)), r#"seed = "variable""#);
    assert_eq!(
        seed(home.snowhill("--config b.toml config show").env("SNOWHILL_CONFIG", &variable)),
        r#"seed = "flag""#
    );
}

#[test]
fn flags_work_before_and_after_the_command() {
    let shown = Home::new().succeed(
        "--set snow.count=11 --preset dusk --set snow.spin=1 config --set snow.spin=12 show --set sky.fit=contain",
    );
    assert!(
        ["count = 11", "spin = 12", "fit = \"contain\"", "preset = \"dusk\""]
            .iter()
            .all(|line| shown.lines().any(|shown| shown == *line))
    );
}

#[test]
fn config_init_writes_a_faultless_file_and_never_overwrites_one() {
    let home = Home::new();
    home.succeed("config init");
    assert!(home.succeed("config check").contains("no faults"));
    home.write(".config/snowhill/config.toml", "# mine");
    assert!(home.refuse("config init").contains("exists already"));
    assert_eq!(home.read(".config/snowhill/config.toml"), "# mine");
}

#[test]
fn commands_list_every_fault_and_only_check_and_set_refuse_an_unknown_key() {
    let home = Home::new();
    home.write("bad.toml", "[snow]\ncount = -1\nsprite = 'gone.png'\n[wind]\nspeed = 0,5\n");
    let message = home.refuse("render --out a.png --config bad.toml");
    assert!(
        ["bad.toml:2: snow.count", "bad.toml:3: snow.sprite", "bad.toml:5: wind.speed"]
            .iter()
            .all(|fault| message.contains(fault)),
        "{message}"
    );
    home.write("odd.toml", "[snow]\ncuont = 1");
    home.succeed("terrain --config odd.toml");
    assert!(home.refuse("config check --config odd.toml").contains("snow.count"));
    assert!(home.refuse("terrain --set snow.cuont=1").contains("snow.count"));
}

#[test]
fn absurd_arguments_and_files_are_refused() {
    let home = Home::new();
    std::fs::File::create(home.path("huge.toml")).unwrap().set_len(100 << 20).unwrap();
    for (arguments, cause) in [
        ("--config huge.toml", "limit of 1 MiB"),
        ("--config .", "a folder"),
        ("--config /dev/zero", "a device"),
        ("--config gone.toml", "gone.toml"),
        ("--set sky.image=/dev/zero", "a device"),
        ("--preset nite", "night, twilight, dusk"),
        ("--size 0x0", "1 to 16384"),
        ("--size 100000x100000", "1 to 16384"),
        ("--size -5x5", "1 to 16384"),
        ("--at nan", "0 to 24h"),
        ("--at -1", "0 to 24h"),
        ("--at 1e30", "0 to 24h"),
        ("--frames 0", "1..=100000"),
        ("--frames 99999999999", "--frames"),
        ("--frames 2 --fps inf", "0.001 to 1000"),
        ("--frames 1000 --fps 0.001", "24h"),
    ] {
        let message = home.refuse(&format!("render --out a.png {arguments}"));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    assert!(home.refuse("render --out gone/a.png").contains("no folder") && !home.path("a.png").exists());
}

#[test]
fn a_closed_pipe_is_no_failure() {
    for command in ["terrain --format obj", "config show", "inspect --flakes"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let home = Home::new();
        assert!(
            home.snowhill(command)
                .stdout(writer.try_clone().unwrap())
                .stderr(Stdio::from(writer))
                .status()
                .unwrap()
                .success()
        );
    }
}

#[test]
fn drawing_all_that_lives_takes_no_more_memory_as_the_frames_go_by() {
    let home = Home::new();
    let arguments = "render --seed 2 --size 160x90 --at 30 --frames 100000 --fps 30 --set snow.count=100 --out f.png";
    let program = home.start(&mut home.snowhill(arguments));
    let kibibytes_at = |frame: u32| {
        crate::support::wait_until("a frame", || std::fs::read_dir(home.path("")).unwrap().count() > frame as usize);
        let status = std::fs::read_to_string(format!("/proc/{}/status", program.0.id())).unwrap();
        status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<i64>().unwrap()
    };
    let (early, late) = (kibibytes_at(100), kibibytes_at(600));
    assert!(late - early < 30 * 1024, "{early} {late}");
}

#[test]
fn a_landscape_with_no_seed_comes_back_by_what_is_printed() {
    let home = Home::new();
    // Eighty draws all miss the places that no seed has of its own once in 10^16 runs.
    let has_a_place = |_| {
        let output = home.snowhill("inspect --set snow.count=0 --size 64x36").output().unwrap();
        let log = String::from_utf8(output.stderr).unwrap();
        let name = log.lines().find_map(|line| line.strip_prefix("seed ")).unwrap();
        let first: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(home.json(&format!("inspect --set snow.count=0 --size 64x36 --seed {name}")), first);
        name.contains(" --place ")
    };
    assert!((0..80).any(has_a_place));
    assert_eq!(home.json("inspect --place Harbor --set snow.count=0 --size 64x36")["place"], "harbour");
}

#[test]
fn the_towers_clock_tells_the_time_that_it_is_given_and_else_repeats() {
    let home = Home::new();
    let picture = |now: &str| home.render(&format!("--place town --seed 1 --size 320x180 --set snow.count=0 {now}"));
    let untold = picture("");
    assert!(untold == picture("--now 2027-01-01T16:50:00"));
    assert!(untold != picture("--now 2027-01-01T12:15:00"));
}
