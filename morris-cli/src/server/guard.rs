//! Keeps other sites out: any page in the user's browser can send requests to loopback.

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub async fn check(request: Request, next: Next) -> Response {
    let mut response = match objection(request.headers()) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in [
        ("content-security-policy", POLICY),
        ("x-content-type-options", "nosniff"),
        ("cross-origin-resource-policy", "same-origin"),
        // Another release may be behind the same port tomorrow.
        ("cache-control", "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn objection(headers: &HeaderMap) -> Option<&'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let Some(host) = host.filter(|host| is_loopback(host)) else {
        return Some("the Host must be 127.0.0.1 or localhost");
    };
    let own_origin = format!("http://{host}");
    let foreign = headers.get_all(header::ORIGIN).iter().any(|origin| *origin != own_origin);
    foreign.then_some("the Origin must be the board's own page")
}

/// A site that points its own name at 127.0.0.1 still sends that name. The port may be any, so
/// that a forwarded one works.
fn is_loopback(host: &str) -> bool {
    let is_own = |name: &str| name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost");
    !host.contains('@') && host.parse::<Authority>().is_ok_and(|host| is_own(host.host()))
}
