//! A stand-in for Discord on loopback: its OAuth2 authorization code grant, and a bot's direct messages.

use crate::online::{Client, get};
use serde_json::{Value as Json, json};
use std::{
    collections::BTreeMap,
    io::{self, BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex, MutexGuard},
    thread,
};

pub const CLIENT_ID: u64 = 1_100_000_000_000_000_001;
pub const CLIENT_SECRET: &str = "mock-client-secret";
pub const BOT_TOKEN: &str = "mock-bot-token";

const API: &str = "/api/v10";
/// A direct-message channel's id is its user's, and this.
const CHANNEL_OFFSET: u64 = 500_000;

/// It answers for as long as the test's process lives. Clones are the same one.
#[derive(Clone)]
pub struct Discord {
    port: u16,
    redirect_port: u16,
    state: Arc<Mutex<State>>,
}

/// What a test may set, and see.
#[derive(Default)]
pub struct State {
    /// The id and name of the user who consents.
    user: Option<(u64, String)>,
    /// So many of the next access tokens have expired by the time that they are used.
    pub stale_tokens: u32,
    /// Whether the API hangs up without answering.
    pub is_down: bool,
    /// Each request's method and path, as in `GET /users/@me`.
    pub requests: Vec<String>,
    /// Each direct message's recipient and body.
    pub messages: Vec<(u64, Json)>,
    /// Every code and token that has been given out.
    pub issued: Vec<String>,
    /// Those that are good, and whose they are.
    live: BTreeMap<String, (u64, String)>,
}

struct Request {
    route: String,
    query: BTreeMap<String, String>,
    headers: BTreeMap<String, String>,
    body: String,
}

impl Discord {
    pub fn start() -> Self {
        let listen = || TcpListener::bind("127.0.0.1:0").unwrap();
        let (listener, redirect_port) = (listen(), listen().local_addr().unwrap().port());
        let discord = Self { port: listener.local_addr().unwrap().port(), redirect_port, state: Arc::default() };
        let served = discord.clone();
        thread::spawn(move || listener.incoming().flatten().for_each(|stream| _ = served.serve(stream)));
        discord
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn api_url(&self) -> String {
        format!("http://127.0.0.1:{}{API}", self.port)
    }

    /// The field `discord` of the settings of `accounts`. The server also needs [`CLIENT_SECRET`], as the secret
    /// `discord_client_secret`.
    pub fn settings(&self) -> String {
        let (port, redirect_port, api) = (self.port, self.redirect_port, self.api_url());
        let urls = format!(r#"api_url: "{api}", consent_url: "http://127.0.0.1:{port}/oauth2/authorize""#);
        format!("discord: (client_id: Some({CLIENT_ID}), redirect_port: {redirect_port}, {urls})")
    }

    /// Has a user agree to the page that a client opens, which may be Discord's own. With none, they decline.
    #[track_caller]
    pub fn consent(&self, client: &mut Client, user: Option<(u64, &str)>) {
        self.state().user = user.map(|(id, name)| (id, name.to_owned()));
        let page = client.link().0.replace("https://discord.com/", &format!("http://127.0.0.1:{}/", self.port));
        let (status, body) = get(&page);
        assert_eq!(status, 200, "{body}");
    }

    /// A user withdraws the application's authorization, which ends all their tokens.
    pub fn revoke(&self, user: u64) {
        self.state().live.retain(|_, (holder, _)| *holder != user);
    }

    fn serve(&self, mut stream: TcpStream) -> io::Result<()> {
        let request = Request::read(&stream)?;
        let mut state = self.state();
        state.requests.push(request.route.clone());
        let redirect_uri = format!("http://127.0.0.1:{}/callback", self.redirect_port);
        let (status, header, body) = match request.route.as_str() {
            "GET /oauth2/authorize" => match state.consent(&request.query, &redirect_uri) {
                Some(query) => (302, format!("location: {redirect_uri}?{query}"), String::new()),
                None => (400, "content-type: text/plain".to_owned(), "Invalid OAuth2 request".to_owned()),
            },
            _ if state.is_down => return Ok(()),
            _ => {
                let (status, body) = state.answer(&request, &redirect_uri);
                (status, "content-type: application/json".to_owned(), body.to_string())
            }
        };
        let length = body.len();
        write!(
            stream,
            "HTTP/1.1 {status} Mock\r\n{header}\r\ncontent-length: {length}\r\nconnection: close\r\n\r\n{body}"
        )
    }
}

impl State {
    fn issue(&mut self, kind: &str, user: Option<(u64, String)>) -> String {
        let secret = format!("discord-{kind}-{:06}", self.issued.len());
        self.issued.push(secret.clone());
        self.live.extend(user.map(|user| (secret.clone(), user)));
        secret
    }

    /// The query that the browser is sent back with.
    fn consent(&mut self, query: &BTreeMap<String, String>, redirect_uri: &str) -> Option<String> {
        let id = CLIENT_ID.to_string();
        let due =
            [("response_type", "code"), ("client_id", &id), ("scope", "identify"), ("redirect_uri", redirect_uri)];
        let state = query.get("state").filter(|_| due.iter().all(|(name, value)| field(query, name) == *value))?;
        Some(match self.user.clone() {
            Some(user) => format!("code={}&state={state}", self.issue("code", Some(user))),
            None => format!("error=access_denied&state={state}"),
        })
    }

    fn answer(&mut self, request: &Request, redirect_uri: &str) -> (u16, Json) {
        let unauthorized = (401, json!({"message": "401: Unauthorized", "code": 0}));
        let authorization = field(&request.headers, "authorization");
        let body: Json = serde_json::from_str(&request.body).unwrap_or_default();
        match request.route.as_str() {
            "POST /oauth2/token" => self.grant(request, redirect_uri),
            "GET /users/@me" => {
                let token = authorization.strip_prefix("Bearer ").filter(|token| token.contains("access"));
                let user = token.and_then(|token| self.live.get(token));
                user.map_or(unauthorized, |(id, name)| (200, json!({"id": id.to_string(), "username": name})))
            }
            _ if authorization.strip_prefix("Bot ") != Some(BOT_TOKEN) => unauthorized,
            "POST /users/@me/channels" => match body["recipient_id"].as_str().and_then(|id| id.parse::<u64>().ok()) {
                Some(user) => (200, json!({"id": (user + CHANNEL_OFFSET).to_string(), "type": 1})),
                None => (400, json!({"message": "Invalid Form Body", "code": 50035})),
            },
            route => {
                let channel = route.strip_prefix("POST /channels/").and_then(|rest| rest.strip_suffix("/messages"));
                let Some(user) = channel.and_then(|id| id.parse::<u64>().ok()?.checked_sub(CHANNEL_OFFSET)) else {
                    return (404, json!({"message": "404: Not Found", "code": 0}));
                };
                self.messages.push((user, body));
                (200, json!({"id": self.messages.len().to_string(), "channel_id": channel}))
            }
        }
    }

    /// A code or a refresh token works once.
    fn grant(&mut self, request: &Request, redirect_uri: &str) -> (u16, Json) {
        let is_form = field(&request.headers, "content-type").starts_with("application/x-www-form-urlencoded");
        let form = decode(if is_form { &request.body } else { "" });
        if field(&form, "client_id") != CLIENT_ID.to_string() || field(&form, "client_secret") != CLIENT_SECRET {
            return (401, json!({"error": "invalid_client"}));
        }
        let given = match field(&form, "grant_type") {
            "authorization_code" if field(&form, "redirect_uri") == redirect_uri => field(&form, "code"),
            "refresh_token" => field(&form, "refresh_token"),
            _ => "",
        };
        let Some(user) = self.live.remove(given) else { return (400, json!({"error": "invalid_grant"})) };
        let access = self.issue("access", Some(user.clone()).filter(|_| self.stale_tokens == 0));
        let refresh = self.issue("refresh", Some(user));
        self.stale_tokens = self.stale_tokens.saturating_sub(1);
        let tokens = json!({
            "access_token": access, "token_type": "Bearer", "expires_in": 604_800, "refresh_token": refresh, "scope": "identify",
        });
        (200, tokens)
    }
}

impl Request {
    fn read(stream: &TcpStream) -> io::Result<Self> {
        let mut reader = BufReader::new(stream);
        let head = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect::<Vec<_>>();
        let words: Vec<_> = head.first().map(|line| line.split(' ').collect()).unwrap_or_default();
        let [method, target, _] = words[..] else {
            return Err(io::ErrorKind::InvalidData.into());
        };
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let headers = head.iter().filter_map(|line| line.split_once(": "));
        let headers = headers.map(|(name, value)| (name.to_lowercase(), value.to_owned())).collect();
        let mut body = String::new();
        reader.take(field(&headers, "content-length").parse().unwrap_or(0)).read_to_string(&mut body)?;
        Ok(Self { route: format!("{method} {}", path.trim_start_matches(API)), query: decode(query), headers, body })
    }
}

fn field<'a>(fields: &'a BTreeMap<String, String>, name: &str) -> &'a str {
    fields.get(name).map_or("", String::as_str)
}

/// A query or a form.
fn decode(text: &str) -> BTreeMap<String, String> {
    form_urlencoded::parse(text.as_bytes()).into_owned().collect()
}
