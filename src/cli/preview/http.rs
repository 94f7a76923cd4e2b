//! As much of HTTP and WebSocket as a page on the same computer needs.

use std::borrow::Cow;
use std::io::{self, BufRead, Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

/// Bytes in a request's head. Other programs on 127.0.0.1 leave cookies that come along.
const HEAD_BYTES: u64 = 64 << 10;
const HEADERS: usize = 100;
/// RFC 6455 adds this to the browser's key.
const SOCKET_SUFFIX: &str = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
/// The page may use only what the program serves, and no other page may show it.
const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'";

pub struct Request {
    pub method: String,
    pub path: String,
    pub query: String,
    headers: Vec<(String, String)>,
    /// It is HTTP/1.0, which has one request for each connection.
    is_early: bool,
}

impl Request {
    /// The next request of a connection; `None` at its end, or if what comes is no request.
    pub fn read(from: &mut impl BufRead) -> Option<Self> {
        let (mut head, mut from) = (Vec::new(), from.take(HEAD_BYTES));
        while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
            from.read_until(b'\n', &mut head)
                .ok()
                .filter(|&bytes| bytes > 0)?;
        }
        let mut headers = [httparse::EMPTY_HEADER; HEADERS];
        let mut parsed = httparse::Request::new(&mut headers);
        parsed.parse(&head).ok()?;
        let (path, query) = parsed.path?.split_once('?').unwrap_or((parsed.path?, ""));
        let pair = |header: &httparse::Header<'_>| {
            (
                header.name.to_ascii_lowercase(),
                String::from_utf8_lossy(header.value).into_owned(),
            )
        };
        let headers = parsed.headers.iter().map(pair).collect();
        let (method, is_early) = (parsed.method?.into(), parsed.version? == 0);
        Some(Self {
            method,
            path: path.into(),
            query: query.into(),
            headers,
            is_early,
        })
    }

    /// Whether the connection ends with the answer.
    pub fn is_last(&self) -> bool {
        self.is_early
            || self
                .header("connection")
                .any(|wish| wish.eq_ignore_ascii_case("close"))
    }

    /// Every value of the header whose name is this in lower case.
    pub fn header(&self, name: &str) -> impl Iterator<Item = &str> {
        self.headers
            .iter()
            .filter(move |header| header.0 == name)
            .map(|header| header.1.as_str())
    }
}

pub struct Response {
    status: &'static str,
    /// Whole lines.
    headers: String,
    body: Cow<'static, [u8]>,
    /// Its address never stands for other bytes, so the browser need not ask again.
    lasting: bool,
}

impl Response {
    pub fn new(media_type: &str, body: impl Into<Cow<'static, [u8]>>) -> Self {
        let headers = format!("Content-Type: {media_type}\r\n");
        Self {
            status: "200 OK",
            headers,
            body: body.into(),
            lasting: false,
        }
    }

    pub fn json(value: &impl serde::Serialize) -> Self {
        Self::new(
            "application/json",
            serde_json::to_vec(value).unwrap_or_default(),
        )
    }

    /// `status` is a number and its words, such as `404 Not Found`.
    pub fn refusal(status: &'static str, why: &str) -> Self {
        Self {
            status,
            ..Self::new("text/plain; charset=utf-8", format!("{why}\n").into_bytes())
        }
    }

    pub fn failure(error: io::Error) -> Self {
        Self::refusal("500 Internal Server Error", &error.to_string())
    }

    pub fn not_found() -> Self {
        Self::refusal("404 Not Found", "the preview has no such page")
    }

    #[must_use]
    pub fn lasting(self) -> Self {
        Self {
            lasting: true,
            ..self
        }
    }

    /// Says that the connection ends after it.
    #[must_use]
    pub fn closing(self) -> Self {
        Self {
            headers: self.headers + "Connection: close\r\n",
            ..self
        }
    }

    /// Asks the browser to save the body as a file of this name.
    #[must_use]
    pub fn saved_as(mut self, name: &str) -> Self {
        let name = form_urlencoded::byte_serialize(name.as_bytes())
            .collect::<String>()
            .replace('+', "%20");
        self.headers += &format!("Content-Disposition: attachment; filename*=UTF-8''{name}\r\n");
        self
    }

    pub fn write(&self, to: &mut impl Write, with_body: bool) -> io::Result<()> {
        let Self {
            status,
            headers,
            body,
            lasting,
        } = self;
        let cache = if *lasting {
            "private, max-age=86400, immutable"
        } else {
            "no-store"
        };
        let head = format!(
            "HTTP/1.1 {status}\r\n{headers}Content-Length: {}\r\nCache-Control: {cache}\r\n\
             Content-Security-Policy: {POLICY}\r\nX-Content-Type-Options: nosniff\r\n\
             Cross-Origin-Resource-Policy: same-origin\r\n\r\n",
            body.len()
        );
        to.write_all(head.as_bytes())?;
        to.write_all(if with_body { body } else { &[] })
    }
}

/// Turns the connection into a WebSocket, for the key that the browser sent.
pub fn open_socket(to: &mut impl Write, key: &str) -> io::Result<()> {
    let digest = sha1_smol::Sha1::from([key.trim(), SOCKET_SUFFIX].concat())
        .digest()
        .bytes();
    let head = format!(
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\
         Sec-WebSocket-Accept: {}\r\n\r\n",
        STANDARD.encode(digest)
    );
    to.write_all(head.as_bytes())
}

/// Sends a text of under 126 bytes on a WebSocket, as one frame.
pub fn send_text(to: &mut impl Write, text: &str) -> io::Result<()> {
    const WHOLE_TEXT: u8 = 0x81;
    to.write_all(&[&[WHOLE_TEXT, text.len() as u8], text.as_bytes()].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_are_read_one_after_another() {
        let mut bytes =
            &b"GET /a?b=1 HTTP/1.1\r\nHOST: x\r\n\r\nHEAD / HTTP/1.1\r\n\r\nrubbish"[..];
        let first = Request::read(&mut bytes).unwrap();
        assert_eq!((first.path.as_str(), first.query.as_str()), ("/a", "b=1"));
        assert_eq!(first.header("host").collect::<Vec<_>>(), ["x"]);
        assert_eq!(Request::read(&mut bytes).unwrap().method, "HEAD");
        assert!(Request::read(&mut bytes).is_none());
    }

    #[test]
    fn a_head_without_end_is_given_up() {
        assert!(Request::read(&mut io::BufReader::new(io::repeat(b'a'))).is_none());
    }

    #[test]
    fn a_socket_is_opened_as_in_the_example_of_rfc_6455() {
        let mut answer = Vec::new();
        open_socket(&mut answer, "dGhlIHNhbXBsZSBub25jZQ==").unwrap();
        assert!(answer.ends_with(b"s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n\r\n"));
    }
}
