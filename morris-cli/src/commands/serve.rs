//! `morris serve`: the board in a browser.

use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::sync::Arc;

use anyhow::Context;
use tokio::net::TcpListener;
use tokio::sync::Notify;

use crate::output::note;
use crate::saves::{ComputerArgs, SavesArgs};
use crate::{server, signals};

const USUAL_PORT: u16 = 9924;

#[derive(clap::Args)]
pub struct Args {
    /// Listen on this port of 127.0.0.1, or on any free one with 0 [default: 9924, or a free one if
    /// that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Print the address, but do not open a browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    saves: SavesArgs,

    #[command(flatten)]
    computer: ComputerArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let router = server::router(args.saves.open()?, args.computer.computer()?);
    let stop = Arc::new(Notify::new());
    let stopper = stop.clone();
    signals::on_stop_request(move || stopper.notify_one())?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let listener = listen(args.port).await?;
        let url = format!("http://{}/", listener.local_addr()?);
        writeln!(io::stdout(), "{url}")?;
        note("Every move is saved. Ctrl-C stops the server.");
        if !args.no_open
            && let Err(error) = open::that_detached(&url)
        {
            note(format_args!("warning: cannot open a browser ({error}): visit {url}"));
        }
        let server = axum::serve(listener, router);
        tokio::select! {
            served = server.into_future() => Ok(served?),
            () = stop.notified() => Ok(()),
        }
    })
}

async fn listen(port: Option<u16>) -> anyhow::Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match (bind(port.unwrap_or(USUAL_PORT)).await, port) {
        (Ok(listener), _) => Ok(listener),
        (Err(error), Some(port)) => Err(error).context(format!("cannot listen on port {port}")),
        (Err(_), None) => bind(0).await.context("cannot listen on 127.0.0.1"),
    }
}
