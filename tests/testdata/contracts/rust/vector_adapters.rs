mod contracts;
mod generated;

use contracts::support::{BoxFuture, Cancellation, Failure, Result};
use contracts::*;
use generated::{echo_adapters, sample_round_trips, Adapters};

struct Same;

macro_rules! same {
    ($($method:ident: $kind:ty),*) => {$(
        fn $method(&self, value: $kind) -> BoxFuture<'_, $kind> {
            Box::pin(async { Ok(value) })
        }
    )*};
}

impl Echo for Same {
    same! {
        options: Options, point3: Point3, collections: Collections, keywords: Keywords,
        error: Error, tree: Tree, shapes: Vec<Shape>, circle: Circle, setting: Setting
    }

    fn scalars(&self, value: Scalars) -> Result<Scalars> {
        Ok(value)
    }

    fn maybe(&self, value: Option<Colour>) -> Result<Option<Colour>> {
        Ok(value)
    }

    fn add<'a>(&'a self, r#in: i32, step: i32, _: &'a Cancellation) -> BoxFuture<'a, i32> {
        Box::pin(async move { Ok(r#in + step) })
    }

    fn raise(&self, code: String) -> BoxFuture<'_, ()> {
        let failure = Failure {
            payload: serde_json::json!({"code": code}),
            message: code,
        };
        Box::pin(async { Err(failure.into()) })
    }

    fn nothing(&self) -> BoxFuture<'_, ()> {
        Box::pin(async { Ok(()) })
    }

    fn present(&self) -> Result<String> {
        Ok("here".into())
    }
}

pub fn adapters() -> Adapters {
    let mut adapters = echo_adapters(Same);
    adapters.extend(sample_round_trips());
    adapters
}
