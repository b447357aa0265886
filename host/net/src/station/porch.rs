//! The web port, where anyone may ask for the features' routes. It is HTTP on loopback, and HTTPS beyond.

use crate::{
    Identity,
    quic::{self, Origin},
};
use axum::{
    body::{Body, to_bytes},
    http::{self, HeaderName, HeaderValue, Request, Response, StatusCode, header},
};
use hyper::{
    body::{Body as _, Incoming},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use keel_contracts::{Problem, topics::http::Answer};
use keel_runtime::server::Bell;
use std::{
    collections::HashMap,
    convert::Infallible,
    io,
    net::{SocketAddr, TcpListener},
    sync::{
        Arc,
        mpsc::{self, Receiver, SyncSender},
    },
    time::Duration,
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    runtime::Runtime,
    sync::oneshot,
    time::{sleep, timeout},
};
use tokio_rustls::TlsAcceptor;

const MAX_CONNECTIONS: usize = 512;
/// Loopback has no such limit, since a proxy calls from there.
const MAX_PER_ORIGIN: usize = 32;
const MAX_WAITING: usize = 1024;
const MAX_HEAD_BYTES: usize = 16 << 10;
const MAX_BODY_BYTES: usize = 256 << 10;
/// For a handshake, for a request's head and for its body, between two requests, and for a feature's answer.
const PATIENCE: Duration = Duration::from_secs(10);
/// So that a caller who reads nothing holds no place for ever.
const CONNECTION_LIFE: Duration = Duration::from_secs(600);

/// A whole request, and where its answer goes.
pub(super) struct Caller {
    pub head: http::request::Parts,
    pub body: String,
    pub reply: oneshot::Sender<Answer>,
}

/// Where callers wait, and what tells the server of each.
#[derive(Clone)]
struct Queue(SyncSender<Caller>, Bell);

/// A port that takes requests on a thread of its own, for a [`Station`](super::Station) to answer.
pub struct Porch {
    url: String,
    pub(super) callers: Receiver<Caller>,
    pub(super) bell: Bell,
    _reactor: Runtime,
}

impl Porch {
    /// Port 0 takes any that is free.
    pub fn bind(socket: SocketAddr, identity: Identity) -> Result<Self, Problem> {
        let tls = (!socket.ip().to_canonical().is_loopback()).then(|| identity.tls()).transpose()?;
        Self::open(socket, tls.map(|tls| Arc::new(tls).into())).map_err(|error| {
            Problem::new(format!("cannot serve the web on {socket}: {error}"))
                .help("give `web` an address of this computer, and a port that is free")
        })
    }

    fn open(socket: SocketAddr, tls: Option<TlsAcceptor>) -> io::Result<Self> {
        let (listener, reactor) = (TcpListener::bind(socket)?, quic::reactor()?);
        listener.set_nonblocking(true)?;
        let url = format!("{}://{}", if tls.is_some() { "https" } else { "http" }, listener.local_addr()?);
        let ((queue, callers), bell) = (mpsc::sync_channel(MAX_WAITING), Bell::default());
        reactor.spawn(listen(listener, tls, Queue(queue, bell.clone())));
        Ok(Self { url, callers, bell, _reactor: reactor })
    }

    pub fn url(&self) -> &str {
        &self.url
    }
}

/// Each connection holds a copy of its origin's ticket, so the copies count them.
#[derive(Default)]
struct Tickets(HashMap<Origin, Arc<()>>);

impl Tickets {
    /// There is none while the port is full, or this origin has its share.
    fn issue(&mut self, origin: Origin) -> Option<Arc<()>> {
        let held = |ticket: &Arc<()>| Arc::strong_count(ticket) - 1;
        self.0.retain(|_, ticket| held(ticket) > 0);
        let has_room = self.0.values().map(held).sum::<usize>() < MAX_CONNECTIONS;
        let ticket = self.0.entry(origin).or_default();
        (has_room && (origin.is_local() || held(ticket) < MAX_PER_ORIGIN)).then(|| ticket.clone())
    }
}

async fn listen(listener: TcpListener, tls: Option<TlsAcceptor>, queue: Queue) -> io::Result<()> {
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let mut tickets = Tickets::default();
    loop {
        let Ok((stream, from)) = listener.accept().await else {
            sleep(Duration::from_millis(50)).await;
            continue;
        };
        let Some(ticket) = tickets.issue(Origin::of(from.ip())) else { continue };
        let (tls, queue) = (tls.clone(), queue.clone());
        tokio::spawn(async move {
            let _ticket = ticket;
            stream.set_nodelay(true)?;
            match tls {
                Some(tls) => converse(timeout(PATIENCE, tls.accept(stream)).await??, queue).await,
                None => converse(stream, queue).await,
            }
            io::Result::Ok(())
        });
    }
}

async fn converse(stream: impl AsyncRead + AsyncWrite + Unpin, queue: Queue) {
    let service = service_fn(|request| {
        let queue = queue.clone();
        async move { Ok::<_, Infallible>(response(ask(request, queue).await.unwrap_or_else(|refusal| refusal))) }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MAX_HEAD_BYTES);
    let mut connection = std::pin::pin!(http.serve_connection(TokioIo::new(stream), service));
    if timeout(CONNECTION_LIFE, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        _ = timeout(3 * PATIENCE, connection).await;
    }
}

async fn ask(request: Request<Incoming>, Queue(queue, bell): Queue) -> Result<Answer, Answer> {
    let (head, body) = request.into_parts();
    let too_large = || refusal(413, "too_large", "A body may have 256 KiB at most.");
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    let body = timeout(PATIENCE, to_bytes(Body::new(body), MAX_BODY_BYTES)).await;
    let body = body.map_err(|_| refusal(408, "too_slow", "The body did not come in time."))?;
    let body = body.map_err(|_| too_large())?;
    let body = String::from_utf8(body.into()).map_err(|_| refusal(400, "bad_request", "The body is not UTF-8."))?;
    let (reply, answer) = oneshot::channel();
    _ = queue.try_send(Caller { head, body, reply });
    bell.ring();
    timeout(PATIENCE, answer).await.ok().and_then(Result::ok).ok_or_else(|| Answer {
        headers: vec![("retry-after".to_owned(), "1".to_owned())],
        ..refusal(503, "unavailable", "The server cannot answer just now.")
    })
}

pub(super) fn refusal(status: u16, error: &str, message: &str) -> Answer {
    Answer { status, json: serde_json::json!({"error": error, "message": message}).to_string(), ..Answer::default() }
}

/// A header that is not lawful is left out, so no feature's text can split one.
fn response(Answer { status, headers, json, .. }: Answer) -> Response<Body> {
    let mut response = Response::new(Body::from(json));
    *response.status_mut() = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    let own = response.headers_mut();
    own.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    for (name, value) in headers {
        if let (Ok(name), Ok(value)) = (HeaderName::try_from(name), HeaderValue::try_from(value)) {
            own.insert(name, value);
        }
    }
    own.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    own.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    /// All that an address can get. It is only a key here, and nothing is sent to it.
    fn drain(tickets: &mut Tickets, ip: &str) -> Vec<Arc<()>> {
        std::iter::from_fn(|| tickets.issue(Origin::of(ip.parse().unwrap()))).take(1000).collect()
    }

    #[test]
    fn a_stranger_gets_32_connections_and_loopback_the_rest_of_512_until_some_close() {
        let mut tickets = Tickets::default();
        let ips = ["192.0.2.1", "::ffff:192.0.2.1", "2001:db8::1", "2001:db8::2", "127.0.0.1", "192.0.2.2"];
        let mut held = ips.map(|ip| drain(&mut tickets, ip));
        assert_eq!(held.each_ref().map(Vec::len), [32, 0, 32, 0, 448, 0]);
        held[0].truncate(29);
        assert_eq!(drain(&mut tickets, "192.0.2.2").len(), 3);
    }
}
