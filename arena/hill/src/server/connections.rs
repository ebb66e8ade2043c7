//! Taking connections, within limits on their number and their time. `axum::serve` has none.

use std::collections::HashMap;
use std::convert::Infallible;
use std::io;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::limits::{CONNECTION_TIME, CONNECTIONS, CONNECTIONS_PER_CLIENT, HEADER_BYTES, SENDING_TIME, Visitor};
use super::options::Options;

/// Connections past the limit that are being told so. Any more are just closed.
const MOST_REFUSALS: usize = 128;
const LINGER_TIME: Duration = Duration::from_secs(2);
const TOO_MANY: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nContent-Length: 37\r\n\
    Retry-After: 10\r\nConnection: close\r\n\r\nToo many connections; try again soon\n";

/// The address at the other end of a request's connection.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub IpAddr);

pub(super) fn serve(listener: std::net::TcpListener, routes: Router, options: &Options) -> io::Result<Infallible> {
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = TcpListener::from_std(listener)?;
        let open = Open::default();
        let refusals = Arc::new(Semaphore::new(MOST_REFUSALS));
        loop {
            let Ok((stream, address)) = listener.accept().await else {
                // The process is out of files, or the client has gone already. Both pass.
                sleep(Duration::from_millis(50)).await;
                continue;
            };
            let share = if options.trusts(address.ip()) { CONNECTIONS } else { CONNECTIONS_PER_CLIENT };
            if let Some(slot) = open.take(address.ip().into(), share) {
                tokio::spawn(answer(stream, Peer(address.ip()), routes.clone(), slot));
            } else if let Ok(permit) = refusals.clone().try_acquire_owned() {
                tokio::spawn(async move {
                    if stream.writable().await.and_then(|()| stream.try_write(TOO_MANY)).is_ok() {
                        linger(&stream).await;
                    }
                    drop(permit);
                });
            }
        }
    })
}

async fn answer(mut stream: TcpStream, peer: Peer, routes: Router, _slot: Slot) {
    let _ = stream.set_nodelay(true);
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request| {
        request.extensions_mut().insert(peer);
        routes.call(request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(SENDING_TIME).max_header_size(HEADER_BYTES);
    let ended = {
        let mut connection = pin!(builder.serve_connection(TokioIo::new(&mut stream), service));
        match timeout(CONNECTION_TIME, connection.as_mut()).await {
            Ok(ended) => Ok(ended),
            Err(_) => {
                connection.as_mut().graceful_shutdown();
                timeout(CONNECTION_TIME, connection).await
            }
        }
    };
    if ended.is_ok_and(|ended| !ended.is_err_and(|error| error.is_timeout())) {
        linger(&stream).await;
    }
}

/// Reads and drops what is still being sent. Closing on unread bytes resets the connection, and loses our answer.
async fn linger(stream: &TcpStream) {
    let drain = async {
        while stream.readable().await.is_ok() {
            match stream.try_read(&mut [0; 16 << 10]) {
                Ok(1..) => tokio::task::yield_now().await,
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                _ => break,
            }
        }
    };
    let _ = timeout(LINGER_TIME, drain).await;
}

/// How many connections each visitor has.
#[derive(Clone, Default)]
struct Open(Arc<Mutex<HashMap<Visitor, usize>>>);

/// One connection's part in [`Open`], until it is dropped.
struct Slot(Open, Visitor);

impl Open {
    fn take(&self, visitor: Visitor, share: usize) -> Option<Slot> {
        let mut counts = self.0.lock().expect("nothing panics with this lock");
        let has_room =
            counts.values().sum::<usize>() < CONNECTIONS && counts.get(&visitor).is_none_or(|&own| own < share);
        has_room.then(|| {
            *counts.entry(visitor).or_default() += 1;
            Slot(self.clone(), visitor)
        })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut counts = self.0.0.lock().expect("nothing panics with this lock");
        if let Some(own @ 2..) = counts.remove(&self.1) {
            counts.insert(self.1, own - 1);
        }
    }
}
