//! Values from the command line and from JSON.

use foregone_rules::{Budget, Player, Program, Query, Result, Value};
use foregone_testkit::{random_type, random_value};

use crate::message;

fn query(ty: &str) -> Query {
    Query::new(&Program::parse("test", &format!("players a, b\nposition x: {ty}\nmove m: pass")).unwrap())
}

fn x(query: &Query) -> &Value {
    query.get(query.program().variable("x").unwrap().0).unwrap()
}

fn from_text(ty: &str, text: &str) -> Result<String> {
    let mut query = query(ty);
    query.set_text("x", text, &Budget::default()).map(|()| x(&query).to_string())
}

fn from_json(ty: &str, json: &str) -> Result<String> {
    let mut query = query(ty);
    query.set_json(json).map(|()| x(&query).to_string())
}

#[test]
fn a_value_is_an_expression() {
    assert_eq!(from_text("nat", " 10**20 - 1 ").unwrap(), "99999999999999999999");
    assert_eq!(from_text("[nat]", "[k*k for k in 1..3]").unwrap(), "[1, 4, 9]");
    assert_eq!(from_text("{nat}", "[2,1,2]").unwrap(), "{1, 2}");
    assert_eq!(from_text("{nat}", "{}").unwrap(), "set()");
}

#[test]
fn a_string_needs_no_quotes() {
    for text in ["abc", "0110", "", "..#.", "T_F", "true", "a b"] {
        assert_eq!(from_text("string", text).unwrap(), format!("{text:?}"));
    }
    assert_eq!(from_text("string", "'ab' * 2").unwrap(), "\"abab\"");
}

#[test]
fn values_survive_json_and_text() {
    for seed in 0..1000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let ty = random_type(&mut rng, 3);
        let (value, ty) = (random_value(&mut rng, &ty), ty.to_string());
        assert_eq!(from_json(&ty, &serde_json::json!({"x": value}).to_string()).unwrap(), value.to_string());
        assert_eq!(from_text(&ty, &value.to_string()).unwrap(), value.to_string());
    }
}

#[test]
fn json_integers_have_any_length() {
    let digits = format!("-{}", "1234567890".repeat(50));
    let mut query = query("(int, {int})");
    query.set_json(&format!("\u{feff} {{\"\\u0078\": [{digits}, [2, 1, 2]], \"mover\": \"b\"}}\r")).unwrap();
    assert_eq!(serde_json::to_string(x(&query)).unwrap(), format!("[{digits},[1,2]]"));
    assert_eq!(query.mover(), Player::Second);
}

#[test]
fn bad_json_is_refused_by_name() {
    for (ty, json, expected) in [
        ("nat", "[1]", "expected an object of values"),
        ("nat", r#"{"x": 1} 2"#, "trailing characters"),
        ("nat", r#"{"x": 1, "x": 2}"#, "`x` has two values"),
        ("nat", r#"{"y": 1}"#, "unknown variable `y`"),
        ("nat", r#"{"x": -1}"#, "cannot be -1"),
        ("nat", r#"{"x": 1e3}"#, "expected an integer, found 1e3"),
        ("nat", r#"{"x": "1"}"#, "expected an integer"),
        ("nat", r#"{"mover": "c"}"#, "unknown player `c`"),
        ("bool", r#"{"x": 1}"#, "bad value for `x`"),
        ("[nat]", r#"{"x": null}"#, "expected an array for a `[nat]`"),
        ("(int, int)", r#"{"x": [1]}"#, "invalid length 1"),
        ("(int, int)", r#"{"x": [1, 2, 3]}"#, "too many fields"),
    ] {
        let message = message(from_json(ty, json));
        assert!(message.contains(expected), "{json}: {message}");
    }
}
