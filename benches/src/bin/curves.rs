//! Draws errors against thinking time, for any engines that `morris suite` can grade.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Parser;

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 400.0;
const LEFT: f64 = 64.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 24.0;
const BOTTOM: f64 = HEIGHT - 56.0;
/// Told apart with any kind of colour blindness.
const COLOURS: [&str; 5] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"];

/// Counts engines' mistakes on test positions at several thinking times, and draws a chart of them
#[derive(Parser)]
struct Args {
    /// The `morris` binary, whose `suite` command does the counting
    morris: PathBuf,
    /// A file of test positions for `morris suite`
    suite: PathBuf,
    /// An engine's name, its command, and its times for a move in milliseconds, such as 1,5,50. May
    /// be repeated
    #[arg(long, required = true, num_args = 3, value_names = ["NAME", "COMMAND", "TIMES"])]
    engine: Vec<String>,
    /// The SVG file to write
    #[arg(long)]
    out: PathBuf,
}

struct Curve<'a> {
    name: &'a str,
    points: Vec<Point>,
}

/// Errors are per 1,000 positions.
struct Point {
    milliseconds: f64,
    errors: f64,
    interval: [f64; 2],
}

fn main() -> Result<()> {
    let args = Args::parse();
    let mut curves = Vec::new();
    println!("engine\tms\terrors per 1,000\t95% interval");
    for [name, command, times] in args.engine.as_chunks().0 {
        let mut points = Vec::new();
        for time in times.split(',') {
            let time = time.trim().parse().with_context(|| format!("{name}'s time {time:?}"))?;
            let point = measure(&args, command, time).with_context(|| name.clone())?;
            let [low, high] = point.interval;
            println!("{name}\t{time}\t{:.1}\t{low:.1} to {high:.1}", point.errors);
            points.push(point);
        }
        points.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
        curves.push(Curve { name, points });
    }
    std::fs::write(&args.out, draw(&curves)?).with_context(|| args.out.display().to_string())
}

fn measure(args: &Args, engine: &str, milliseconds: u32) -> Result<Point> {
    let output = Command::new(&args.morris)
        .arg("suite")
        .arg(&args.suite)
        .args(["--json", "--engine", engine, "--movetime", &milliseconds.to_string()])
        .env("MORRIS_TABLES", "")
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| args.morris.display().to_string())?;
    ensure!(output.status.success(), "morris suite failed");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    Ok(Point {
        milliseconds: milliseconds.into(),
        errors: serde_json::from_value(report["total"]["per_1000"].clone())?,
        interval: serde_json::from_value(report["total"]["interval"].clone())?,
    })
}

/// A logarithmic axis from one power of ten to another.
struct Axis {
    powers: [i32; 2],
    ends: [f64; 2],
}

impl Axis {
    fn covering(values: impl Iterator<Item = f64> + Clone, ends: [f64; 2]) -> Self {
        let powers = values.filter(|&value| value > 0.0).map(f64::log10);
        let least = powers.clone().fold(0.0, f64::min).floor() as i32;
        Self { powers: [least, powers.fold(1.0, f64::max).ceil() as i32], ends }
    }

    /// A value below the axis, such as no errors at all, is drawn at its start and labelled.
    fn place(&self, value: f64) -> f64 {
        let ([least, most], [start, end]) = (self.powers.map(f64::from), self.ends);
        start + (end - start) * (value.log10().max(least) - least) / (most - least)
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, f64)> {
        let values = (self.powers[0]..=self.powers[1]).map(|power| 10f64.powi(power));
        values.map(|value| (value, self.place(value)))
    }
}

fn draw(curves: &[Curve]) -> Result<String> {
    let points = curves.iter().flat_map(|curve| &curve.points);
    let across = Axis::covering(points.clone().map(|point| point.milliseconds), [LEFT, RIGHT]);
    let up =
        Axis::covering(points.flat_map(|point| [point.errors, point.interval[1]]), [BOTTOM, TOP]);
    let (centre, middle) = ((LEFT + RIGHT) / 2.0, (TOP + BOTTOM) / 2.0);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="14" text-anchor="middle">
<title>Errors against thinking time</title>
<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>
<text x="{centre}" y="{BOTTOM}" dy="44">Milliseconds for a move</text>
<text transform="translate(20 {middle}) rotate(-90)">Errors in 1,000 positions</text>
"##
    );
    for (value, x) in across.ticks() {
        writeln!(svg, r##"<path d="M{x:.1} {TOP}V{BOTTOM}" stroke="#ddd"/>"##)?;
        writeln!(svg, r#"<text x="{x:.1}" y="{BOTTOM}" dy="20">{value}</text>"#)?;
    }
    for (value, y) in up.ticks() {
        writeln!(svg, r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#ddd"/>"##)?;
        writeln!(
            svg,
            r#"<text x="{LEFT}" dx="-6" y="{y:.1}" dy="5" text-anchor="end">{value}</text>"#
        )?;
    }
    for (curve, colour) in curves.iter().zip(COLOURS.iter().cycle()) {
        writeln!(svg, r#"<g stroke="{colour}" fill="{colour}">"#)?;
        let (mut line, mut first) = (String::new(), None);
        for point in &curve.points {
            let (x, y) = (across.place(point.milliseconds), up.place(point.errors));
            let [low, high] = point.interval.map(|errors| up.place(errors));
            write!(svg, r#"<path d="M{x:.1} {low:.1}V{high:.1}"/>"#)?;
            writeln!(svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="3"/>"#)?;
            if point.errors == 0.0 {
                writeln!(
                    svg,
                    r#"<text x="{x:.1}" y="{y:.1}" dx="18" dy="-6" stroke="none">none</text>"#
                )?;
            }
            write!(line, " {x:.1},{y:.1}")?;
            first.get_or_insert((x, y));
        }
        writeln!(svg, r#"<polyline points="{}" fill="none" stroke-width="2"/>"#, line.trim())?;
        let (x, y) = first.context("an engine has no times")?;
        let name = curve.name.replace('&', "&amp;").replace('<', "&lt;");
        writeln!(
            svg,
            r#"<text x="{x:.1}" y="{y:.1}" dx="8" dy="-12" text-anchor="start" stroke="none">{name}</text></g>"#
        )?;
    }
    Ok(svg + "</svg>\n")
}
