//! Keeps other web pages from using a site that runs code.
//!
//! A page elsewhere can make the browser send requests to loopback, either directly or by pointing its own name at
//! 127.0.0.1. The first shows in `Origin` and `Sec-Fetch-Site`, and the second in `Host`.

use axum::{
    extract::Request,
    http::{HeaderMap, HeaderValue, Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

/// Styles may be inline because CodeMirror and MathML need them. Scripts may not.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
                      font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub(super) async fn guard(request: Request, next: Next) -> Response {
    let mut response = match check(request.method(), request.headers()) {
        Ok(()) => next.run(request).await,
        Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
    };
    for (name, value) in [
        ("content-security-policy", POLICY),
        ("x-content-type-options", "nosniff"),
        ("referrer-policy", "same-origin"),
        ("cross-origin-opener-policy", "same-origin"),
        ("cross-origin-resource-policy", "same-origin"),
        ("cache-control", "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn check(method: &Method, headers: &HeaderMap) -> Result<(), &'static str> {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST.as_str()).filter(|host| is_loopback(host));
    let host = host.ok_or("This site answers only to the names localhost and 127.0.0.1.")?;
    let reads = matches!(*method, Method::GET | Method::HEAD);
    let own_origin = |origin: &str| origin.strip_prefix("http://").is_some_and(|rest| rest.eq_ignore_ascii_case(host));
    let foreign = text("origin").is_some_and(|origin| !own_origin(origin))
        || text("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
    // A link from elsewhere may open a page, since no page changes anything by being read.
    if foreign && !(reads && text("sec-fetch-dest") == Some("document")) {
        return Err("Another web page may not use this site.");
    }
    if !reads && text("origin").is_none() {
        return Err("A request that runs or changes something needs this site's address in its Origin header.");
    }
    Ok(())
}

/// Any port will do, so that the site works through an SSH tunnel.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["localhost", "127.0.0.1", "[::1]"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(method: Method, headers: &str) -> bool {
        let pair = |header: &str| header.split_once('=').map(|(n, v)| (n.parse().unwrap(), v.parse().unwrap()));
        check(&method, &headers.split(' ').filter_map(pair).collect()).is_ok()
    }

    #[test]
    fn only_loopback_names_are_hosts() {
        for host in ["localhost", "LocalHost:80", "127.0.0.1:7070", "[::1]:7070", "[::1]"] {
            assert!(allows(Method::GET, &format!("host={host}")), "{host}");
        }
        for host in ["", "other.test:7070", "localhost.other.test", "127.0.0.1.other.test:1", "localhost:1@other.test"]
        {
            assert!(!allows(Method::GET, &format!("host={host}")), "{host}");
        }
        assert!(!allows(Method::GET, ""));
    }

    #[test]
    fn only_the_site_itself_may_post() {
        assert!(allows(Method::POST, "host=localhost:1 origin=http://localhost:1 sec-fetch-site=same-origin"));
        for rest in [
            "",
            "origin=null",
            "origin=http://localhost:2",
            "origin=https://localhost:1",
            "origin=http://other.test sec-fetch-dest=document",
            "origin=http://localhost:1 sec-fetch-site=same-site",
        ] {
            assert!(!allows(Method::POST, &format!("host=localhost:1 {rest}")), "{rest}");
        }
    }

    #[test]
    fn another_page_may_link_but_not_embed_or_fetch() {
        let from_afar = |dest| format!("host=localhost sec-fetch-site=cross-site sec-fetch-dest={dest}");
        assert!(allows(Method::GET, &from_afar("document")));
        assert!(["iframe", "image", "script", "empty"].iter().all(|dest| !allows(Method::GET, &from_afar(dest))));
    }
}
