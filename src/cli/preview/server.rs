//! Connections: who may ask, and what each address answers.

use std::io::{self, BufReader};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, Scope};
use std::time::Duration;

use super::http::{self, Request, Response};
use super::{Preview, assets};
use crate::limits::STACK_BYTES;

const CONNECTIONS: usize = 256;
/// A connection that neither sends nor takes anything for this long is closed.
const PATIENCE: Duration = Duration::from_secs(60);
/// How often a page is told the version with no change, to find out whether it is still there.
const HEARTBEAT: Duration = Duration::from_secs(15);
/// The rest after a connection could not be taken, as when the system has no more files to give.
const REST: Duration = Duration::from_millis(50);

/// Answers each connection on a thread of its own, until the program is stopped.
pub fn serve<'s>(preview: &'s Preview<'_>, listener: &TcpListener, scope: &'s Scope<'s, '_>) {
    static OPEN: AtomicUsize = AtomicUsize::new(0);
    for stream in listener.incoming() {
        match stream {
            Ok(stream) if OPEN.load(Ordering::Relaxed) < CONNECTIONS => {
                let converse = move || {
                    OPEN.fetch_add(1, Ordering::Relaxed);
                    // A browser may hang up at any time, and nobody needs to hear of it.
                    drop(converse(preview, &stream));
                    OPEN.fetch_sub(1, Ordering::Relaxed);
                };
                drop(
                    thread::Builder::new()
                        .stack_size(STACK_BYTES)
                        .spawn_scoped(scope, converse),
                );
            }
            _ => thread::sleep(REST),
        }
    }
}

fn converse(preview: &Preview<'_>, mut stream: &TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let port = stream.local_addr()?.port();
    let mut reader = BufReader::new(stream);
    while let Some(request) = Request::read(&mut reader) {
        let with_body = request.method != "HEAD";
        if let Some(refusal) = refusal(&request, port) {
            return refusal.closing().write(&mut stream, with_body);
        }
        if let ("/changes", Some(key)) = (
            request.path.as_str(),
            request.header("sec-websocket-key").next(),
        ) {
            return tell_changes(preview, stream, key);
        }
        let response = assets::find(&request.path).or_else(|| preview.answer(&request));
        let response = response.unwrap_or_else(Response::not_found);
        if request.is_last() {
            return response.closing().write(&mut stream, with_body);
        }
        response.write(&mut stream, with_body)?;
    }
    Ok(())
}

fn tell_changes(preview: &Preview<'_>, mut stream: &TcpStream, key: &str) -> io::Result<()> {
    http::open_socket(&mut stream, key)?;
    let mut version = String::new();
    loop {
        version = preview.version_after(&version, HEARTBEAT);
        http::send_text(&mut stream, &version)?;
    }
}

/// Turns away all but reading by the preview's own page, or by a link that opens it.
///
/// A web site can point its own name at 127.0.0.1, but the browser then sends that name as the host.
fn refusal(request: &Request, port: u16) -> Option<Response> {
    let is_own = |host: &str| {
        let (name, its_port) = host.rsplit_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
            && its_port == port.to_string()
    };
    let own_host = request.header("host").count() == 1 && request.header("host").all(is_own);
    let own_origin = request
        .header("origin")
        .all(|origin| origin.strip_prefix("http://").is_some_and(is_own));
    let own_site = request
        .header("sec-fetch-site")
        .all(|site| ["same-origin", "none"].contains(&site));
    if !(own_host && own_origin && (own_site || request.path == "/")) {
        Some(Response::refusal(
            "403 Forbidden",
            &format!("the preview answers only to http://127.0.0.1:{port}/"),
        ))
    } else if !["GET", "HEAD"].contains(&request.method.as_str()) {
        Some(Response::refusal(
            "405 Method Not Allowed",
            "the preview changes nothing",
        ))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_refused(start: &str, headers: &str) -> bool {
        let head = format!("{start} HTTP/1.1\r\n{headers}\r\n\r\n");
        refusal(&Request::read(&mut head.as_bytes()).unwrap(), 8000).is_some()
    }

    #[test]
    fn only_its_own_host_and_page_are_answered() {
        assert!(!is_refused("GET /state", "Host: 127.0.0.1:8000"));
        assert!(!is_refused(
            "GET /state",
            "Host: LOCALHOST:8000\r\nOrigin: http://localhost:8000"
        ));
        assert!(!is_refused(
            "GET /",
            "Host: localhost:8000\r\nSec-Fetch-Site: cross-site"
        ));
        assert!(is_refused("POST /", "Host: 127.0.0.1:8000"));
        for headers in [
            "Accept: */*",
            "Host: example.org:8000",
            "Host: 127.0.0.1.example.org:8000",
            "Host: 127.0.0.1:8001",
            "Host: 127.0.0.1:8000\r\nHost: example.org",
            "Host: 127.0.0.1:8000\r\nOrigin: http://example.org",
            "Host: 127.0.0.1:8000\r\nSec-Fetch-Site: same-site",
        ] {
            assert!(is_refused("GET /state", headers), "{headers}");
        }
    }
}
