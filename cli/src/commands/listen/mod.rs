//! `bento listen`: problems from the Competitive Companion browser extension.

mod request;
mod server;

use std::{
    io::{self, ErrorKind},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpListener},
    sync::mpsc,
};

use anyhow::Result;

use super::import;
use crate::{
    error::{self, Failure},
    exit::Exit,
    terminal::{
        self,
        style::{DIM, GOOD},
    },
};

/// Those that the extension sends to without being set up. CPH's and CP Editor's come last, to leave them free.
const USUAL_PORTS: [u16; 7] = [10043, 10042, 6174, 4244, 1327, 10045, 27121];
/// How many problems may wait to be stored.
const QUEUE: usize = 64;

const EXAMPLES: &str = "\
Examples:
  bento listen
  bento listen --port 12345    after adding that port to the extension's settings

Receiving a problem again keeps your solution, and the cases and settings that you added or changed.";

/// Take problems and contests from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The port on this machine; 0 takes any [default: the first free one that the extension sends to]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub fn run(args: Args) -> Result<Exit> {
    let project = import::project()?;
    let listeners = match args.port {
        Some(port) => bind(port).map_err(|cause| unavailable(&format!("port {port}"), &cause))?,
        None => USUAL_PORTS
            .iter()
            .find_map(|&port| bind(port).ok())
            .ok_or_else(|| unavailable("any port that the extension sends to", &ErrorKind::AddrInUse.into()))?,
    };
    let addresses = listeners.iter().map(|listener| Ok(listener.local_addr()?.to_string()));
    let addresses = addresses.collect::<io::Result<Vec<_>>>()?.join(" and ");
    noteln!("{GOOD}listening{GOOD:#} on {addresses}, for {}", terminal::escape(&project.root().to_string_lossy()));
    noteln!("{DIM}click Competitive Companion on a problem or a contest; Ctrl-C stops{DIM:#}");

    // One thread stores, in the order of arrival, so that two problems never make their contest at once.
    let (queue, deliveries) = mpsc::sync_channel(QUEUE);
    server::start(listeners, &queue);
    for delivery in deliveries {
        let failures = delivery.tasks.iter().filter_map(|task| import::store(task).err());
        let failures = failures.inspect(|cause| _ = error::print(cause)).count();
        let _ = delivery.is_stored.send(failures == 0);
    }
    Ok(Exit::Done)
}

/// Loopback only. A browser may mean either address by `localhost`, so a port must be free on both.
fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let on = |address: IpAddr, port| TcpListener::bind((address, port));
    let first = on(Ipv4Addr::LOCALHOST.into(), port)?;
    match on(Ipv6Addr::LOCALHOST.into(), first.local_addr()?.port()) {
        Ok(second) => Ok(vec![first, second]),
        Err(cause) if cause.kind() == ErrorKind::AddrInUse && port != 0 => Err(cause),
        // This machine has no IPv6.
        Err(_) => Ok(vec![first]),
    }
}

fn unavailable(what: &str, cause: &io::Error) -> Failure {
    Failure::new(format!("cannot listen on {what}: {cause}"))
        .help("stop the program that has it, or choose another with --port and add that to the extension's settings")
}
