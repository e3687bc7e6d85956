//! Starting the site, and what its requests share.

use std::{
    collections::HashMap,
    ffi::OsString,
    net::{Ipv4Addr, SocketAddr, TcpListener},
    num::NonZero,
    path::PathBuf,
    sync::Arc,
    thread,
    time::Duration,
};

use axum::serve::ListenerExt;
use etcetera::BaseStrategy;
use foregone_setter::Task;

use crate::{Collection, Error, Result, http, judging::Judging, lab::Lab, store::Store};

/// The port when none is asked for. A fixed one keeps bookmarks working.
const USUAL_PORT: u16 = 7070;
/// Typesetting a formula and reading rules both recurse.
const STACK_BYTES: usize = 32 << 20;

/// What to serve, and where.
pub struct Config {
    /// The port on 127.0.0.1; 0 takes any free one. The default is 7070, or any free one if that is taken.
    pub port: Option<u16>,
    /// The folder of the database. The default is `foregone` in the user's data folder.
    pub data: Option<PathBuf>,
    /// The problems.
    pub problems: Collection,
    /// The id and the rules of each game that the workbench offers as a start.
    pub games: Vec<(&'static str, &'static str)>,
    /// A program, and its arguments, that calls [`work`](crate::work).
    pub worker: (PathBuf, Vec<OsString>),
}

pub(crate) struct Site {
    pub problems: Vec<Arc<Task>>,
    by_id: HashMap<String, usize>,
    pub games: Vec<(&'static str, &'static str)>,
    pub store: Store,
    pub judging: Judging,
    pub lab: Lab,
}

impl Site {
    pub fn problem(&self, id: &str) -> Option<&Arc<Task>> {
        self.by_id.get(id).map(|&index| &self.problems[index])
    }

    /// The problem after this one in the catalogue.
    pub fn after(&self, id: &str) -> Option<&Arc<Task>> {
        self.problems.get(self.by_id.get(id)? + 1)
    }
}

/// A site that has its port and its database, and is ready to [`run`](Server::run).
pub struct Server {
    listener: TcpListener,
    site: Arc<Site>,
}

impl Server {
    /// Takes the port and opens the database.
    pub fn open(Config { port, data, problems, games, worker }: Config) -> Result<Server> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| Error::Port { port, cause });
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
        let usual = || etcetera::choose_base_strategy().map(|home| home.data_dir().join("foregone"));
        let data = data.map_or_else(usual, Ok).map_err(|_| Error::Homeless)?;
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let problems = problems.into_ladder();
        let by_id = problems.iter().enumerate().map(|(index, task)| (task.info().id.clone(), index)).collect();
        let (store, judging, lab) = (Store::open(&data)?, Judging::new(cores), Lab::new(worker));
        Ok(Server { listener, site: Arc::new(Site { problems, by_id, games, store, judging, lab }) })
    }

    /// Where it listens.
    pub fn address(&self) -> Result<SocketAddr> {
        Ok(self.listener.local_addr()?)
    }

    /// Judges what an earlier server left unjudged, and serves until it is interrupted. Killing it loses nothing.
    pub fn run(self) -> Result<()> {
        let runtime =
            tokio::runtime::Builder::new_multi_thread().thread_stack_size(STACK_BYTES).enable_all().build()?;
        self.listener.set_nonblocking(true)?;
        let ended = runtime.block_on(async {
            self.site.resume().map_err(std::io::Error::other)?;
            let listener = tokio::net::TcpListener::from_std(self.listener)?.tap_io(|peer| _ = peer.set_nodelay(true));
            tokio::select! {
                served = axum::serve(listener, http::router(self.site)) => served,
                interrupted = tokio::signal::ctrl_c() => interrupted,
            }
        });
        // Dropping the site removes the packages that were unpacked for it. Judging need not finish.
        runtime.shutdown_timeout(Duration::from_millis(100));
        Ok(ended?)
    }
}

/// Runs work that blocks, away from the threads that answer requests. A panic in it is passed on.
pub(crate) async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
}
