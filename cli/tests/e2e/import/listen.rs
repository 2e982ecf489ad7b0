use std::{
    io::{self, Write},
    net::{SocketAddr, TcpStream},
    thread,
};

use super::{URL, assert_settings, cases, problem, project};
use crate::support::{Background, Sandbox, wait_until};

const EXTENSION: &str = "Origin: chrome-extension://abc\r\nCookie: session=SECRET";

struct Listener {
    bento: Background,
    addresses: Vec<SocketAddr>,
}

impl Listener {
    fn start(sandbox: &Sandbox) -> Self {
        let mut bento = sandbox.start("listen --port 0");
        bento.wait_for("listening on ");
        let line = bento.wait_for(",");
        let addresses = line.trim_end_matches(',').split(" and ").map(|it| it.parse().unwrap()).collect();
        Self { bento, addresses }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(self.addresses[0]).unwrap()
    }

    /// Returns the status code.
    fn post(&self, headers: &str, body: impl ToString) -> String {
        send(self.connect(), request(headers, &body.to_string()).as_bytes())
    }
}

fn request(headers: &str, body: &str) -> String {
    format!("POST / HTTP/1.1\r\nHost: localhost:1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

fn send(mut stream: TcpStream, request: &[u8]) -> String {
    stream.write_all(request).unwrap();
    io::read_to_string(stream).unwrap()["HTTP/1.1 ".len()..][..3].to_owned()
}

#[test]
fn a_whole_contest_arrives_at_once_on_either_address() {
    let sandbox = project();
    let listener = Listener::start(&sandbox);
    assert!(listener.addresses.iter().all(|address| address.ip().is_loopback()));
    thread::scope(|scope| {
        for (letter, address) in ('a'..='h').zip(listener.addresses.iter().cycle()) {
            let sent = problem(&URL.replace("_a", &format!("_{letter}")), &[(&letter.to_string(), "1\n")]);
            let request = request(EXTENSION, &sent.to_string());
            scope.spawn(move || assert_eq!(send(TcpStream::connect(address).unwrap(), request.as_bytes()), "200"));
        }
    });
    assert!(wait_until(|| listener.bento.log().matches("1 new").count() == 8));
    for letter in 'a'..='h' {
        let name = format!("abc999/{letter}");
        assert_eq!(cases(&sandbox, &name), [&format!("sample-1.in={letter}\n"), "sample-1.out=1\n"]);
        assert_settings(&sandbox, &name, &["site = \"atcoder\"", "time-limit = \"2.5s\"", "memory-limit = \"512MiB\""]);
        assert!(sandbox.exists(&format!("solutions/abc999/src/bin/{letter}.rs")));
    }
}

#[test]
fn bad_requests_store_nothing_and_stop_nothing() {
    let sandbox = project();
    let mut listener = Listener::start(&sandbox);
    let stalled: Vec<_> = (0..110).map(|_| listener.connect()).collect();
    (&stalled[109]).write_all(b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{").unwrap();

    let sent = problem(URL, &[("1\n", "1\n")]);
    assert_eq!(listener.post("Origin: https://SECRET.example", &sent), "403");
    assert_eq!(listener.post(EXTENSION, "{\"name\": 1"), "400");
    assert_eq!(listener.post(EXTENSION, ""), "400");
    assert_eq!(listener.post(EXTENSION, "[".repeat(100_000)), "400");
    assert_eq!(send(listener.connect(), b"POST / HTTP/1.1\r\nContent-Length: 99999999\r\n\r\n"), "413");
    assert_eq!(send(listener.connect(), b"\x16\x03\x01SECRET\n"), "400");
    assert!(!sandbox.exists("cases"));

    // The extension hangs up when it likes.
    listener.connect().write_all(request(EXTENSION, &sent.to_string()).as_bytes()).unwrap();
    listener.bento.wait_for("1 new");
    assert!(!listener.bento.log().to_uppercase().contains("SECRET"));
}

#[test]
fn a_dialogue_is_no_case_and_a_title_no_name() {
    let sandbox = project();
    let mut listener = Listener::start(&sandbox);
    let mut sent = problem("", &[("? 1\n", "<\n")]);
    (sent["interactive"], sent["name"], sent["srcPath"]) = (true.into(), "../up".into(), "up.rs".into());
    listener.post(EXTENSION, sent);
    listener.bento.wait_for("bento new ");
    let name = listener.bento.wait_for("-interactor").replace("-interactor", "");
    assert!(name.starts_with("problem_"), "{name}");
    assert!(cases(&sandbox, &name).is_empty());
}

#[test]
fn a_port_in_use_is_an_error() {
    let sandbox = project();
    let listener = Listener::start(&sandbox);
    let port = listener.addresses[0].port();
    sandbox
        .bento(&format!("listen --port {port}"))
        .exits(2)
        .notes(&format!("cannot listen on port {port}"))
        .notes("--port");
}

#[cfg(unix)]
#[test]
fn a_received_problem_is_ready_to_test() {
    let sandbox = project();
    let mut listener = Listener::start(&sandbox);
    listener.post(EXTENSION, problem(URL, &[("4 9\n", "13\n")]));
    listener.bento.wait_for("1 new");
    assert_eq!(listener.bento.interrupt(), Some(130));
    sandbox.write(
        "solutions/abc999/src/bin/a.rs",
        "fn main() { println!(\"{}\", algo::numbers().iter().sum::<i64>()); }\n",
    );
    sandbox.bento("test abc999/a").exits(0).prints("2.5 s");
}
