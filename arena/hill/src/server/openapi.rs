//! Makes `openapi.json` from the code. It is a test, so that users need not compile the generator.

use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};

use super::api;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "A CoreLife hill",
        version = "1",
        description = "Fields may be added, so ignore those that you do not know. \
            Any route may answer 503 with Retry-After while the hill is busy.",
    ),
    servers((url = "/api/v1")),
    paths(api::hill, api::history, api::warrior, api::retire, api::challenge, api::progress, api::key_proof)
)]
struct Api;

#[test]
fn the_description_is_that_of_the_code() {
    let mut api = Api::openapi();
    let key = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    api.components.as_mut().unwrap().add_security_scheme("key", key);
    // OpenAPI's registry of formats has no hyphen there.
    let made = api.to_pretty_json().unwrap().replace("\"u-int", "\"uint") + "\n";
    if made != include_str!("openapi.json") {
        if std::env::var_os("UPDATE_OPENAPI").is_some() {
            std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/server/openapi.json"), made).unwrap();
        }
        panic!("openapi.json was out of date; with UPDATE_OPENAPI=1 this test writes it again");
    }
}
