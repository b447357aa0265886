//! The way to PostgreSQL, and what is lost when it breaks.

use super::*;

#[derive(Clone, Copy, PartialEq)]
enum Wire {
    Sound,
    /// The next question is held up, which makes it `Pinched`.
    Pinching,
    Pinched,
    /// The next commit arrives, and then the wire is cut.
    Fraying,
    /// Connections stay open, and no answer comes back.
    Cut,
}

/// Carries connections to `postgres` for as long as the test runs.
fn relay(postgres: &Postgres, wire: &Arc<Mutex<Wire>>) -> Site {
    fn carry(mut from: TcpStream, mut to: TcpStream, passes: impl Fn(&[u8]) -> bool + Send + 'static) {
        thread::spawn(move || -> io::Result<()> {
            let mut buffer = [0; 4096];
            to.set_nodelay(true)?;
            while let Ok(count @ 1..) = from.read(&mut buffer) {
                if passes(&buffer[..count]) {
                    to.write_all(&buffer[..count])?;
                }
            }
            to.shutdown(Shutdown::Both)
        });
    }
    let (listener, port, wire) = (TcpListener::bind("127.0.0.1:0").unwrap(), postgres.port(), wire.clone());
    let site = Site::Postgres(format!("postgres://keel@{}/keel?sslmode=disable", listener.local_addr().unwrap()));
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let Ok(database) = TcpStream::connect(("127.0.0.1", port)) else { return };
            let (up, down) = (wire.clone(), wire.clone());
            carry(client.try_clone().unwrap(), database.try_clone().unwrap(), move |bytes| {
                let is_commit = bytes.windows(7).any(|word| word == b"COMMIT\0");
                until(|| {
                    let mut wire = up.lock().unwrap();
                    *wire = match *wire {
                        Wire::Pinching => Wire::Pinched,
                        Wire::Fraying if is_commit => Wire::Cut,
                        same => same,
                    };
                    (*wire != Wire::Pinched).then_some(true)
                })
            });
            carry(database, client, move |_| *down.lock().unwrap() != Wire::Cut);
        }
    });
    site
}

#[test]
fn a_commit_whose_answer_never_comes_is_not_made_twice() {
    let (place, wire) = (Place::postgres(), Arc::new(Mutex::new(Wire::Sound)));
    let site = relay(place.postgres.as_ref().unwrap(), &wire);
    let (mut a, mut b) = (Server::open(&site, 1, Pulse { beat: FAINT.beat, ..STRONG }), place.open(2));
    a.lease(ANN).unwrap();
    // The worker waits for an answer while the errands gather, so they share a transaction.
    let set = |state| *wire.lock().unwrap() = state;
    set(Wire::Pinching);
    until(|| (*wire.lock().unwrap() == Wire::Pinched).then_some(()));
    a.pay(&[(ANN, 1)]);
    a.store.ask(Errand::Release(ANN));
    a.store.ask(Errand::Lease(BOB));
    a.propose(&[("name", None, Some(1))]);
    set(Wire::Fraying);
    b.hears([changed("name", Some(1))]);
    assert_eq!(b.lease(ANN), Ok(purse(ANN, 1)));
    b.pay_durably(&[(ANN, 2)]);

    a.hears([News::Down, News::Leased(BOB, Err(Denial::Unavailable)), decided(Verdict::Unavailable)]);
    set(Wire::Sound);
    a.hears([News::Durable(1), changed("name", Some(1)), News::Up]);
    assert_eq!((b.lease(ANN), b.lease(BOB)), (Ok(purse(ANN, 2)), Ok(Records::new())));
}

#[test]
fn postgres_is_reached_as_its_url_asks_and_no_password_is_shown() {
    let (mut postgres, folder) = (Postgres::start(), tempfile::tempdir().unwrap());
    let port = postgres.port();
    let open = |user: &str, rest: &str| {
        let site = Site::Postgres(format!("postgres://{user}@127.0.0.1:{port}/{rest}"));
        let opened = ServerStore::open(&site, 1);
        let shown = format!("{site} {site:?} {:?}", opened.as_ref().err().map(|error| format!("{error} {error:?}")));
        assert!(!shown.contains("horse"), "{shown}");
        opened
    };
    open("keel", "keel").unwrap();
    open(&format!("guarded:{PASSWORD}"), "keel").unwrap();
    refusal(open("guarded:wrong-horse", "keel"), "PGPASSWORD");
    refusal(open("guarded:a@horse", "keel"), "percent-encode");
    refusal(open("guarded", "keel?password=a&horse=b"), "percent-encode");
    refusal(open("keel", "keel?sslmode=sometimes"), "verify-full");
    refusal(open("keel", "keel?sslmode=require"), "does not support TLS");

    let [own, misnamed] = ["127.0.0.1", "elsewhere.invalid"].map(|name| {
        let made = rcgen::generate_simple_self_signed([name.to_owned()]).unwrap();
        let file = folder.path().join(format!("{name} root.pem"));
        fs::write(&file, made.cert.pem()).unwrap();
        (made, format!("sslrootcert={}", file.display()).replace(' ', "%20"))
    });
    postgres.offer_tls(&own.0.cert.pem(), &own.0.signing_key.serialize_pem());
    open(&format!("guarded:{PASSWORD}"), "keel?sslmode=require").unwrap();
    open("keel", &format!("keel?sslmode=verify-full&{}", own.1)).unwrap();
    refusal(open("keel", "keel?sslmode=verify-full"), "sslrootcert");
    refusal(open("keel", &format!("keel?sslmode=verify-ca&{}", misnamed.1)), "certificate");
    postgres.offer_tls(&misnamed.0.cert.pem(), &misnamed.0.signing_key.serialize_pem());
    open("keel", &format!("keel?sslmode=verify-ca&{}", misnamed.1)).unwrap();
    refusal(open("keel", &format!("keel?sslmode=verify-full&{}", misnamed.1)), "certificate");

    postgres.stop();
    refusal(open("guarded:a-horse", "keel"), "check that PostgreSQL is running");
}
